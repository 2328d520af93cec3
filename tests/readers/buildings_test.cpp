// Buildings as their owners hold them: IFC, IMDF, DXF, OpenStreetMap and drawn plans.
#include <gtest/gtest.h>

#include <span>
#include <string>
#include <vector>

#include "readers/parse_any.hpp"
#include "readers/reading.hpp"
#include "support/files.hpp"

namespace voxway::test {
namespace {

/// One storey with no name, and a slab of 8 by 4 m. #10 is the origin as a placement, #11 a square of 2 m as
/// a curve, #12 that as a solid 1 m high, and #13 that as a body.
std::string ifc_text(const std::string& entities) {
  return R"(ISO-10303-21;
HEADER;FILE_DESCRIPTION((''),'2;1');FILE_NAME('','',(''),(''),'','','');FILE_SCHEMA(('IFC4'));ENDSEC;
DATA;
#1=IFCCARTESIANPOINT((0.,0.,0.));
#2=IFCAXIS2PLACEMENT3D(#1,$,$);
#3=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,#2,$);
#4=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);
#5=IFCUNITASSIGNMENT((#4));
#6=IFCPROJECT('p',$,'P',$,$,$,$,(#3),#5);
#7=IFCBUILDINGSTOREY('s',$,$,$,$,#10,$,$,.ELEMENT.,0.);
#8=IFCDIRECTION((0.,0.,1.));
#10=IFCLOCALPLACEMENT($,#2);
#11=IFCPOLYLINE((#20,#21,#22,#23,#20));
#12=IFCEXTRUDEDAREASOLID(#24,#2,#8,1.);
#13=IFCPRODUCTDEFINITIONSHAPE($,$,(#25));
#20=IFCCARTESIANPOINT((0.,0.));
#21=IFCCARTESIANPOINT((2.,0.));
#22=IFCCARTESIANPOINT((2.,2.));
#23=IFCCARTESIANPOINT((0.,2.));
#24=IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,#11);
#25=IFCSHAPEREPRESENTATION(#3,'Body','SweptSolid',(#12));
#30=IFCCARTESIANPOINTLIST3D(((0.,0.,0.),(8.,0.,0.),(8.,4.,0.),(0.,4.,0.)));
#31=IFCTRIANGULATEDFACESET(#30,$,$,((1,2,3),(1,3,4)),$);
#32=IFCSHAPEREPRESENTATION(#3,'Body','Tessellation',(#31));
#33=IFCPRODUCTDEFINITIONSHAPE($,$,(#32));
#34=IFCSLAB('slab',$,'Slab',$,$,#10,#33,$,.FLOOR.);
)" + entities +
         "\nENDSEC;\nEND-ISO-10303-21;\n";
}

Model ifc_with(const std::string& entities) { return model_from("a.ifc", ifc_text(entities)); }

TEST(IfcSpec, AFaceSetGoesThroughItsPnIndex) {
  const Model model = ifc_with(R"(#40=IFCCARTESIANPOINTLIST3D(((0.,0.,9.),(0.,0.,1.),(1.,0.,1.),(0.,1.,1.)));
#41=IFCTRIANGULATEDFACESET(#40,$,$,((1,2,3)),(2,3,4));
#42=IFCSHAPEREPRESENTATION(#3,'Body','Tessellation',(#41));
#43=IFCPRODUCTDEFINITIONSHAPE($,$,(#42));
#44=IFCWALL('w',$,'Wall',$,$,#10,#43,$,$);)");
  EXPECT_TRUE(spans(model, {0, 0, 0}, {8, 4, 1}));
}

TEST(IfcSpec, AColumnStandsWhereItsGridAxesMeet) {
  const Model model = ifc_with(R"(#40=IFCCARTESIANPOINT((10.,0.));
#41=IFCCARTESIANPOINT((10.,9.));
#42=IFCCARTESIANPOINT((0.,5.));
#43=IFCCARTESIANPOINT((20.,5.));
#44=IFCPOLYLINE((#40,#41));
#45=IFCPOLYLINE((#42,#43));
#46=IFCGRIDAXIS('A',#44,.T.);
#47=IFCGRIDAXIS('1',#45,.T.);
#48=IFCGRID('g',$,'Grid',$,$,#10,$,(#46),(#47),$,$);
#49=IFCVIRTUALGRIDINTERSECTION((#46,#47),(0.,0.));
#50=IFCGRIDPLACEMENT(#49,$);
#51=IFCCOLUMN('c',$,'Column',$,$,#50,#13,$,$);)");
  EXPECT_TRUE(spans(model, {0, 0, 0}, {10, 7, 1}));  // Its X runs along the first axis.
}

TEST(IfcSpec, ClearancesAndProvisionsAreNoObstaclesButATrapdoorIsFloor) {
  EXPECT_NEAR(area(ifc_with(R"(#40=IFCSHAPEREPRESENTATION(#3,'Clearance','SweptSolid',(#12));
#41=IFCPRODUCTDEFINITIONSHAPE($,$,(#40));
#42=IFCFURNITURE('f',$,'Desk',$,$,#10,#41,$,$);
#43=IFCBUILDINGELEMENTPROXY('v',$,'Void',$,$,#10,#13,$,.PROVISIONFORVOID.);)")),
              32, 1e-4);
  EXPECT_NEAR(area(ifc_with("#40=IFCDOOR('d',$,'Hatch',$,$,#10,#13,$,2.,2.,.TRAPDOOR.,$,$);")), 32 + 16,
              1e-4);
}

TEST(IfcSpec, AFootprintMakesARoomAndAStoreyNeedsNoName) {
  const Site site = ifc_with(R"(#40=IFCSHAPEREPRESENTATION(#3,'FootPrint','Curve2D',(#11));
#41=IFCPRODUCTDEFINITIONSHAPE($,$,(#40));
#42=IFCSPACE('r',$,'101',$,$,#10,#41,'Store',.ELEMENT.,$,$);)")
                        .site;
  ASSERT_EQ(site.places.size(), 1U);
  EXPECT_TRUE(is_near(site.places[0].at, {1, 1, 0}));
  ASSERT_EQ(site.floors.size(), 1U);
  EXPECT_FALSE(site.floors[0].name.empty());
}

TEST(IfcSpec, FilesMeetByTheirMapConversionsAndSayWhatIsLeftOut) {
  const std::string map = "#50=IFCPROJECTEDCRS('EPSG:25832',$,$,$,$,$,$);#51=IFCMAPCONVERSION(#3,#50,";
  const TempFolder folder;
  const std::vector paths = {
      folder.write("a.ifc", ifc_text(map + "5000.,900.,0.,1.,0.,1.);#40=IFCWALL('w',$,'Wall',$,$,#10,$,$,$);"
                                           "#41=IFCSPACE('g',$,'Gross',$,$,#10,#13,$,.ELEMENT.,.GFA.,$);"
                                           "#42=IFCSPACE('r',$,'B\xFCro',$,$,#10,#13,$,.ELEMENT.,$,$);")),
      folder.write(
          "b.ifc",
          ifc_text(map + "5020.,900.,0.,0.,1.,1.);#42=IFCSPACE('s',$,'Café',$,$,#10,#13,$,.ELEMENT.,$,$);"))};
  const ModelFile file = read_model_files(paths);
  EXPECT_TRUE(spans(file.model, {0, 0, 0}, {20, 8, 0}));
  const std::vector<Place>& places = file.model.site.places;
  ASSERT_EQ(places.size(), 2U);
  EXPECT_EQ(places[0].name + places[1].name, "BüroCafé");
  EXPECT_TRUE(is_near(places[1].at, {19, 1, 0}));
  EXPECT_NE(file.warnings.at(0).find("1 IfcWall"), std::string::npos);
}

TEST(Imdf, AnArchiveGivesRoomsDoorsOccupantsAndALift) {
  const std::vector<ZipEntry> parts = imdf_parts(text_of("venue.imdf"));
  const World world = World::bake(model_from("venue.zip", zip(parts)));
  const Route route = world.route("Bakery", "Gallery", {step_free});
  ASSERT_EQ(route.links.size(), 1U);
  EXPECT_EQ(route.links[0].kind, LinkKind::lift);
  EXPECT_NEAR(world.route("Bakery", "Hall", {.agent = {.radius = 0.7}}).why.value().has.value(), 1.1, 0.02);
  EXPECT_TRUE(is_refused("venue.zip", zip(std::span(parts).first(1)), "IMDF"));
}

TEST(Dxf, ADoorOpensItsWallAndTextNamesTheRooms) {
  const ModelFile file = read_model_file(sample("flat.dxf"));
  const World world = World::bake(file.model);
  EXPECT_NEAR(world.route("Kitchen", "Living room").narrowest.value(), 0.9, 0.02);
  EXPECT_EQ(file.model.site.doors.size(), 1U);
  EXPECT_TRUE(is_refused("flat.dxf", replaced(text_of("flat.dxf"), "$INSUNITS\n70\n4", "$INSUNITS\n70\n6"),
                         "--unit mm"));
}

/// A footway of 20 m on one level, with a stretch in its middle that has these tags.
Status wheelchair_over(const std::string& tags) {
  const auto way = [](const std::string& properties, const std::string& from, const std::string& to) {
    return R"({"type": "Feature", "properties": {"level": "0", )" + properties +
           R"(}, "geometry": {"type": "LineString", "coordinates": [[)" + from + ", 0], [" + to + ", 0]]}}";
  };
  const std::string footway = R"("highway": "footway")";
  const Model model = model_from(
      "a.geojson", R"({"type": "FeatureCollection", "features": [)" + way(footway, "1", "1.00006") + "," +
                       way(tags, "1.00006", "1.00012") + "," + way(footway, "1.00012", "1.00018") + "]}");
  const auto at = [&](double longitude) { return from_geo(model.site.geo.value(), {longitude, 0, 0}); };
  const World world = World::bake(model);
  EXPECT_EQ(world.route(at(1.00001), at(1.00017)).status, Status::found) << tags;
  return world.route(at(1.00001), at(1.00017), {step_free}).status;
}

TEST(OpenStreetMap, AccessTagsStopAWheelchairOnOneLevel) {
  for (const char* tags : {R"("highway": "steps")", R"("highway": "footway", "wheelchair": "no")",
                           R"("highway": "footway", "incline": "15%")"})
    EXPECT_EQ(wheelchair_over(tags), Status::unreachable) << tags;
  for (const char* tags :
       {R"("highway": "steps", "ramp:wheelchair": "yes")", R"("highway": "footway", "incline": "4%")",
        R"("highway": "footway", "width": "wide")"})
    EXPECT_EQ(wheelchair_over(tags), Status::found) << tags;
}

TEST(Plan, ThinStrokesGoAndLeaveTheDoorItsWidth) {
  // A wall 8 cells thick with a gap of 20, a line across the gap, and a leaf that runs on from one jamb.
  std::string plan;
  for (int y = 0; y < 60; ++y) {
    for (int x = 0; x < 80; ++x)
      plan +=
          (x >= 36 && x < 44 && (y < 20 || y >= 40)) || x == 40 || (y == 20 && x > 40 && x < 60) ? '#' : '.';
    plan += '\n';
  }
  const auto route_with = [&](double thin) {
    return World::bake(model_from("a.txt", plan, {.pixel = 0.05, .thin = thin}))
        .route({0.5, 0, 1.5}, {3.5, 0, 1.5});
  };
  EXPECT_EQ(route_with(0).status, Status::unreachable);
  EXPECT_NEAR(route_with(0.15).narrowest.value(), 1, 0.051);
}

}  // namespace
}  // namespace voxway::test
