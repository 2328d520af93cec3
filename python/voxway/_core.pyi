from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Literal, TypeAlias, TypedDict, final

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

__version__: str

_Floats: TypeAlias = NDArray[np.float64]
_Point: TypeAlias = Sequence[float] | _Floats
_End: TypeAlias = _Point | Location | str
_Ends: TypeAlias = Iterable[_End] | _Floats | Location | str
_Cell: TypeAlias = Sequence[int]
_Path: TypeAlias = str | PathLike[str]
_Status: TypeAlias = Literal["found", "partial", "unreachable", "start_blocked", "goal_blocked"]
_LinkKind: TypeAlias = Literal["lift", "stairs", "escalator", "ramp", "door", "drop", "climb", "jump"]
_Border: TypeAlias = Literal["empty", "solid", "wrap"]
_Language: TypeAlias = Literal["en", "zh"]
_Records: TypeAlias = Iterable[Mapping[str, object] | Object | Floor | Place | Door | Link | Zone]

class _Profile(TypedDict, total=False):
    step_free: bool
    height: float
    step: float
    slope: float

class _Agent(_Profile, total=False):
    radius: float
    stairs: bool
    drop: float
    climb: float
    jump: float

class _Rules(_Agent, total=False):
    snap: float
    cost: dict[str, float]
    slope_cost: float
    avoid: Iterable[str]

class _RouteOptions(_Rules, total=False):
    margin: float
    closest: bool
    smooth: bool
    fly: bool
    directions: bool
    why: bool
    any_order: bool
    language: _Language
    body: tuple[float, float]

class _PersonOptions(_Rules, total=False):
    speed: float
    start: float
    stay: bool
    reach: float | None
    closest: bool
    priority: int
    acceleration: float | None
    turn_rate: float

class _BakeOptions(_Agent, total=False):
    cell: float
    gap: float
    bounds: tuple[float, float, float, float]

class _Frame(TypedDict, total=False):
    up: Literal["y", "z"]
    pixel: float

class _Model(_BakeOptions, _Frame, total=False):
    plan: ArrayLike
    voxels: ArrayLike
    objects: _Records
    floors: _Records
    places: _Records
    links: _Records
    zones: _Records
    doors: _Records
    exits: ArrayLike

class _ReadOptions(_Frame, total=False):
    unit: Literal["mm", "cm", "m", "in", "ft"]
    exclude: Iterable[str]
    walls: Iterable[str]
    doors: Iterable[str]
    thin: float
    unknown_free: bool
    find_rooms: bool

class _LoadOptions(_BakeOptions, _ReadOptions): ...

class _Spacing(TypedDict, total=False):
    spacing: _Point
    border: _Border

class _GridRules(_Spacing, total=False):
    neighbours: int
    corners: Literal["strict", "loose", "any"]

class Error(Exception):
    code: Literal["bad_input", "not_found", "damaged", "unsupported", "too_large", "cancelled"]

class Agent:
    radius: float
    height: float
    step: float
    slope: float
    stairs: bool
    drop: float
    climb: float
    jump: float

class Why:
    kind: Literal["too_narrow", "too_low", "step_too_high", "too_steep", "closed", "disconnected"]
    at: _Floats
    has: float | None
    needs: float | None
    object: str
    text: str
    all: list[Why]

class Ride:
    name: str
    kind: _LinkKind
    index: int

class Direction:
    kind: Literal["start", "go_on", "turn_left", "turn_right", "turn_around", "stairs", "ramp", "link", "arrive"]
    index: int
    distance: float
    time: float
    floor: str
    text: str

class Route:
    status: _Status
    points: _Floats
    length: float
    cost: float
    narrowest: float | None
    headroom: float | None
    goal: int
    links: list[Ride]
    directions: list[Direction]
    why: Why | None
    headings: _Floats
    stops: list[int]
    agent: Agent
    fly: bool
    def save(self, path: _Path) -> None: ...

class RayHit:
    at: _Floats
    normal: _Floats
    distance: float
    object: str

class Floor:
    name: str
    elevation: float

class Place:
    name: str
    number: str
    id: str
    floor: str
    at: _Floats
    room: _Floats
    cost: float

class Door:
    id: str
    name: str
    at: _Floats
    along: _Floats
    width: float
    height: float
    floor: str
    exit: bool

class Zone:
    name: str
    min: _Floats
    max: _Floats
    cost: float
    closed: bool

class Link:
    name: str
    kind: _LinkKind
    stops: _Floats
    cost: float | None
    one_way: bool
    closed: bool
    capacity: int | None

class GeoOrigin:
    longitude: float
    latitude: float
    level_height: float

class Site:
    floors: list[Floor]
    places: list[Place]
    doors: list[Door]
    links: list[Link]
    zones: list[Zone]
    exits: _Floats
    geo: GeoOrigin | None

class Object:
    name: str
    first_triangle: int
    aliases: list[str]
    id: str

class Voxels:
    solid: NDArray[np.bool_]
    pixel: float

class Model:
    vertices: _Floats
    triangles: NDArray[np.uint32]
    objects: list[Object]
    voxels: Voxels | None
    up: Literal["y", "z"]
    site: Site
    def save(self, path: _Path) -> None: ...

def read_model(*paths: _Path, **options: Unpack[_ReadOptions]) -> Model: ...

class WorldInfo:
    min: _Floats
    max: _Floats
    triangles: int
    floor_area: float
    floors: list[Floor]

class Surface:
    triangles: _Floats
    walls: _Floats
    components: NDArray[np.uint32]
    areas: NDArray[np.uint32]
    area_names: list[str]

class Field:
    spacing: float
    at: _Floats
    cost: _Floats
    clearance: _Floats

class Location:
    def __init__(self, at: _Point) -> None: ...
    @property
    def at(self) -> _Floats: ...

@final
class Query:
    def locate(self, near: _End) -> Location | None: ...
    def slide(self, start: Location, goal: _Point) -> Location: ...
    def raycast(self, start: Location, goal: _Point) -> RayHit | None: ...
    def route(self, start: _End, goal: _End) -> Route: ...
    def distance_to_wall(self, start: Location, most: float) -> float: ...

@final
class World:
    @staticmethod
    def bake(vertices: Model | ArrayLike | None = ..., triangles: ArrayLike | None = ..., **options: Unpack[_Model]) -> World: ...
    @staticmethod
    def load(*paths: _Path, **options: Unpack[_LoadOptions]) -> World: ...
    @staticmethod
    def from_bytes(bytes: bytes) -> World: ...
    def to_bytes(self) -> bytes: ...
    def compact(self, **agent: Unpack[_Profile]) -> World: ...
    @property
    def is_compact(self) -> bool: ...
    def runtime(self, **agent: Unpack[_Agent]) -> World: ...
    @property
    def is_runtime(self) -> bool: ...
    @property
    def agent(self) -> Agent: ...
    def save(self, path: _Path) -> None: ...
    def route(self, start: _End, goal: _End, **options: Unpack[_RouteOptions]) -> Route: ...
    def routes(self, starts: _Ends, goals: _Ends, **options: Unpack[_RouteOptions]) -> list[Route]: ...
    def route_to_nearest(self, start: _End, goals: _Ends, **options: Unpack[_RouteOptions]) -> Route: ...
    def tour(self, start: _End, via: _Ends, goals: _Ends, **options: Unpack[_RouteOptions]) -> Route: ...
    def matrix(self, starts: _Ends, goals: _Ends, **options: Unpack[_RouteOptions]) -> _Floats: ...
    def field(self, goals: _Ends, spacing: float, **options: Unpack[_RouteOptions]) -> Field: ...
    def prepare(self, **options: Unpack[_RouteOptions]) -> None: ...
    def query(self, **options: Unpack[_RouteOptions]) -> Query: ...
    def is_valid(self, route: Route, **options: Unpack[_RouteOptions]) -> bool: ...
    def slide(self, start: _Point, goal: _Point, **options: Unpack[_RouteOptions]) -> _Floats: ...
    def raycast(self, start: _Point, goal: _Point, **options: Unpack[_RouteOptions]) -> RayHit | None: ...
    def is_clear(self, start: _Point, goal: _Point, **options: Unpack[_RouteOptions]) -> bool: ...
    def snap(self, near: _End, **options: Unpack[_RouteOptions]) -> _Floats | None: ...
    def random_point(self, start: _End, seed: int, within: float = ..., **options: Unpack[_RouteOptions]) -> _Floats | None: ...
    def info(self, **options: Unpack[_Agent]) -> WorldInfo: ...
    def surface(self, radius: float = ..., **options: Unpack[_Profile]) -> Surface: ...
    def places(self, name: str | None = ...) -> list[Place]: ...
    def doors(self) -> list[Door]: ...
    def model(self) -> Model: ...
    def zones(self) -> list[Zone]: ...
    def links(self) -> list[Link]: ...
    def add(
        self,
        *,
        at: _Point,
        shape: Literal["box", "cylinder", "mesh"] = ...,
        size: _Point = ...,
        yaw: float = ...,
        name: str = ...,
        triangles: ArrayLike = ...,
    ) -> int: ...
    def move(self, id: int, at: _Point, yaw: float | None = ...) -> None: ...
    def remove(self, id: int) -> None: ...
    def add_link(
        self,
        *,
        name: str,
        stops: ArrayLike,
        kind: _LinkKind = ...,
        cost: float | None = ...,
        one_way: bool = ...,
        closed: bool = ...,
        capacity: int | None = ...,
    ) -> None: ...
    def remove_link(self, name: str) -> None: ...
    def add_zone(self, *, name: str, min: _Point, max: _Point, cost: float = ..., closed: bool = ...) -> None: ...
    def remove_zone(self, name: str) -> None: ...
    def join(self, other: World) -> int: ...
    def remove_part(self, id: int) -> None: ...
    def set_closed(self, name: str, closed: bool) -> None: ...
    def set_cell(self, cell: _Cell, solid: bool) -> None: ...

class Pose:
    position: _Floats
    heading: _Floats
    index: int
    arrived: bool

class Follower:
    def __init__(self, route: Route, *, up: Literal["y", "z"] = ..., turn: float = ...) -> None: ...
    @property
    def length(self) -> float: ...
    @property
    def distance(self) -> float: ...
    def at(self, distance: float) -> Pose: ...
    def advance(self, metres: float) -> Pose: ...
    def follow(self, route: Route) -> None: ...

class Person:
    state: Literal["waiting", "walking", "riding", "standing", "gone", "cut_off"]
    present: bool
    position: _Floats
    heading: _Floats
    arrived: float | None
    velocity: _Floats
    link: str | None

class Crowd:
    def __init__(self, world: World) -> None: ...
    def add(self, origin: _End, goals: _Ends, **options: Unpack[_PersonOptions]) -> int: ...
    def spread(self, count: int, goals: _Ends, seed: int, **options: Unpack[_PersonOptions]) -> int: ...
    def send(self, id: int | Iterable[int], goals: _Ends) -> None: ...
    def drive(self, id: int, velocity: _Point) -> None: ...
    def place(self, id: int, at: _End) -> None: ...
    def set_speed(self, id: int, speed: float) -> None: ...
    def remove(self, id: int) -> None: ...
    def update(self, seconds: float) -> None: ...
    @property
    def time(self) -> float: ...
    def people(self) -> list[Person]: ...
    def active(self) -> NDArray[np.uint32]: ...
    def poses(self) -> _Floats: ...

class RoomAudit:
    place: int
    floor: str
    area: float
    walk: float | None
    wheelchair: float | None
    turning: float
    escape: float | None
    escape_from: _Floats | None
    exempt: bool

class Finding:
    rule: Literal["walk", "wheelchair", "turning", "escape"]
    kind: Literal[
        "too_narrow", "too_low", "step_too_high", "too_steep", "closed", "disconnected", "no_room", "no_stair", "no_lift", "too_far"
    ]
    text: str
    at: _Floats
    floor: str
    has: float | None
    needs: float | None
    object: str
    rooms: list[int]
    behind: int | None

class NotChecked:
    what: str
    why: str

class Audit:
    rooms: list[RoomAudit]
    findings: list[Finding]
    not_checked: list[NotChecked]
    def save(self, path: _Path, *, title: str = ..., file: str = ...) -> None: ...

def audit(
    world: World,
    *,
    starts: _Ends = ...,
    width: float = ...,
    turning: float = ...,
    escape: float = ...,
    step: float = ...,
    height: float = ...,
    language: _Language = ...,
) -> Audit: ...

class DoorFlow:
    door: int
    id: str
    people: int
    first: float
    last: float
    flow: float | None

class StoreyTime:
    name: str
    people: int
    cleared: float | None

class Evacuation:
    times: list[float | None]
    unreachable: int
    cut_off: list[int]
    doors: list[DoorFlow]
    floors: list[StoreyTime]
    def save(self, path: _Path, *, title: str = ..., file: str = ..., language: _Language = ...) -> None: ...

def evacuate(
    world: World,
    people: int,
    *,
    delay: Sequence[float] = ...,
    lifts: bool = ...,
    seed: int = ...,
    duration: float = ...,
    **options: Unpack[_PersonOptions],
) -> Evacuation: ...

class GridPath:
    status: _Status
    cost: float
    cells: NDArray[np.int32]
    explored: NDArray[np.int32]

class GridSearch:
    def __init__(self, solid: ArrayLike, **rules: Unpack[_GridRules]) -> None: ...
    @staticmethod
    def from_weights(weights: ArrayLike, **rules: Unpack[_GridRules]) -> GridSearch: ...
    def find(
        self,
        start: _Cell,
        goal: _Cell,
        *,
        closest: bool = ...,
        explored: bool = ...,
        heuristic: Literal["automatic", "manhattan", "octile", "euclidean", "none"] = ...,
    ) -> GridPath: ...
    def prepare(self) -> None: ...
    def set_cell(self, cell: _Cell, solid: bool) -> None: ...
    def set_weight(self, cell: _Cell, weight: float) -> None: ...

class GraphPath:
    status: _Status
    cost: float
    nodes: list[int]
    explored: list[int]

class GraphSearch:
    def __init__(self, nodes: ArrayLike, edges: Iterable[Sequence[int] | Mapping[str, object]] | NDArray[np.int_]) -> None: ...
    @staticmethod
    def load(path: _Path) -> GraphSearch: ...
    @property
    def nodes(self) -> _Floats: ...
    @property
    def ids(self) -> list[str]: ...
    def find(self, start: int | str, goal: int | str, *, closest: bool = ..., explored: bool = ...) -> GraphPath: ...

class Life:
    def __init__(self, cells: ArrayLike, *, rule: str = ..., neighbours: int = ..., border: _Border = ...) -> None: ...
    def step(self) -> None: ...
    @property
    def cells(self) -> NDArray[np.bool_]: ...

def set_threads(count: int) -> None: ...
def distance_field(solid: ArrayLike, **options: Unpack[_Spacing]) -> NDArray[np.float32]: ...
def dilate(solid: ArrayLike, radius: float, **options: Unpack[_Spacing]) -> NDArray[np.bool_]: ...
def erode(solid: ArrayLike, radius: float, **options: Unpack[_Spacing]) -> NDArray[np.bool_]: ...
def components(solid: ArrayLike, neighbours: int = ...) -> NDArray[np.uint32]: ...
def minimap(solid: ArrayLike, up: Literal["x", "y", "z"] = ...) -> NDArray[np.int32]: ...
def mesh(solid: ArrayLike, *, greedy: bool = ..., border: _Border = ...) -> NDArray[np.int32]: ...
def voxelize(
    vertices: ArrayLike, triangles: ArrayLike, *, cell: float = ..., fill: bool = ...
) -> tuple[NDArray[np.bool_], _Floats]: ...
def random_grid(shape: tuple[int, int, int], seed: int, density: float) -> NDArray[np.bool_]: ...
