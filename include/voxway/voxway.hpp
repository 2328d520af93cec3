// The whole core library. File formats are in <voxway/io.hpp>.
#pragma once

#include "voxway/audit.hpp"
#include "voxway/base.hpp"
#include "voxway/building.hpp"
#include "voxway/crowd.hpp"
#include "voxway/evacuation.hpp"
#include "voxway/follower.hpp"
#include "voxway/grid.hpp"
#include "voxway/model.hpp"
#include "voxway/route.hpp"
#include "voxway/search.hpp"
#include "voxway/threads.hpp"
#include "voxway/voxel.hpp"
#include "voxway/world.hpp"
