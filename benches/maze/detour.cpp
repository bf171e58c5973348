// Times DetourCrowd's update for a maze and a crowd that it reads from its input, and prints the
// mean seconds. Each agent is given the pacing player's place twice a second. Agents keep apart, as
// ours do, but obstacle avoidance is off, since ours have none.

#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <vector>

namespace {

using Point = std::array<float, 3>;

constexpr float kRadius = 0.35F;
constexpr float kHeight = 1.7F;
constexpr float kTick = 1.0F / 60;
constexpr float kCell = 0.14F;
constexpr float kRise = 0.1F;
constexpr float kHalfSide = 101;

void require(bool holds, const char *what) {
  if (!holds) {
    std::cerr << "Recast failed to " << what << '\n';
    std::exit(1);
  }
}

void add_box(rcContext &context, rcHeightfield &field, Point low, Point high, unsigned char top) {
  const auto corner = [&](int bits) {
    return Point{(bits & 1) != 0 ? high[0] : low[0], (bits & 2) != 0 ? high[1] : low[1],
                 (bits & 4) != 0 ? high[2] : low[2]};
  };
  const std::array<std::array<int, 4>, 5> faces{
      {{2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}}};
  for (const auto &face : faces) {
    for (const int third : {1, 3}) {
      require(rcRasterizeTriangle(&context, corner(face[0]).data(), corner(face[2]).data(),
                                  corner(face[third]).data(), top, field),
              "rasterize");
    }
  }
}

void read_mesh(dtNavMesh &mesh) {
  rcContext context(false);
  const Point low{-kHalfSide, -1, -kHalfSide};
  const Point high{kHalfSide, 6, kHalfSide};
  const int cells = static_cast<int>(2 * kHalfSide / kCell);
  const int headroom = static_cast<int>(kHeight / kRise);
  rcHeightfield *field = rcAllocHeightfield();
  require(
      rcCreateHeightfield(&context, *field, cells, cells, low.data(), high.data(), kCell, kRise),
      "begin");
  add_box(context, *field, low, {kHalfSide, 0, kHalfSide}, RC_WALKABLE_AREA);
  int walls = 0;
  for (std::cin >> walls; walls > 0; --walls) {
    Point at{};
    Point size{};
    std::cin >> at[0] >> at[2] >> size[0] >> size[1] >> size[2];
    add_box(context, *field, {at[0] - size[0] / 2, 0, at[2] - size[2] / 2},
            {at[0] + size[0] / 2, size[1], at[2] + size[2] / 2}, RC_NULL_AREA);
  }
  rcFilterWalkableLowHeightSpans(&context, headroom, *field);
  rcCompactHeightfield *floors = rcAllocCompactHeightfield();
  rcContourSet *contours = rcAllocContourSet();
  rcPolyMesh *polygons = rcAllocPolyMesh();
  require(rcBuildCompactHeightfield(&context, headroom, 3, *field, *floors) &&
              rcErodeWalkableArea(&context, 2, *floors) &&
              rcBuildDistanceField(&context, *floors) &&
              rcBuildRegions(&context, *floors, 0, 64, 400) &&
              rcBuildContours(&context, *floors, 1.1F, 0, *contours) &&
              rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons),
          "make polygons");
  std::fill_n(polygons->flags, polygons->npolys, 1);

  dtNavMeshCreateParams tile{};
  tile.verts = polygons->verts;
  tile.vertCount = polygons->nverts;
  tile.polys = polygons->polys;
  tile.polyAreas = polygons->areas;
  tile.polyFlags = polygons->flags;
  tile.polyCount = polygons->npolys;
  tile.nvp = polygons->nvp;
  tile.walkableHeight = kHeight;
  tile.walkableRadius = kRadius;
  tile.walkableClimb = 0.3F;
  std::copy_n(polygons->bmin, 3, tile.bmin);
  std::copy_n(polygons->bmax, 3, tile.bmax);
  tile.cs = kCell;
  tile.ch = kRise;
  tile.buildBvTree = true;
  unsigned char *data = nullptr;
  int bytes = 0;
  require(dtCreateNavMeshData(&tile, &data, &bytes) &&
              dtStatusSucceed(mesh.init(data, bytes, DT_TILE_FREE_DATA)),
          "make a mesh");
}

int read_agents(dtCrowd &crowd, dtNavMesh &mesh) {
  int count = 0;
  std::cin >> count;
  require(crowd.init(count, kRadius, &mesh), "begin a crowd");
  dtCrowdAgentParams agent{};
  agent.radius = kRadius;
  agent.height = kHeight;
  agent.maxAcceleration = 20;
  agent.maxSpeed = 4;
  agent.collisionQueryRange = kRadius * 12;
  agent.pathOptimizationRange = kRadius * 30;
  agent.separationWeight = 2;
  agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_SEPARATION | DT_CROWD_OPTIMIZE_VIS |
                      DT_CROWD_OPTIMIZE_TOPO;
  for (int number = 0; number < count; ++number) {
    Point at{};
    std::cin >> at[0] >> at[2];
    require(crowd.addAgent(at.data(), &agent) == number &&
                crowd.getAgent(number)->state == DT_CROWDAGENT_STATE_WALKING,
            "place an agent");
  }
  return count;
}

} // namespace

int main() {
  int warm_ticks = 0;
  int ticks = 0;
  float west = 0;
  float east = 0;
  float south = 0;
  std::cin >> warm_ticks >> ticks >> west >> east >> south;
  dtNavMesh mesh;
  read_mesh(mesh);
  dtCrowd crowd;
  const int count = read_agents(crowd, mesh);

  std::chrono::duration<double> taken{};
  for (int tick = 0; tick < warm_ticks + ticks; ++tick) {
    const float length = east - west;
    const float walked = std::fmod(static_cast<float>(tick) * kTick * 3.2F, 2 * length);
    const Point player{east - std::abs(length - walked), 0, south};
    dtPolyRef polygon = 0;
    Point target{};
    crowd.getNavMeshQuery()->findNearestPoly(player.data(), crowd.getQueryExtents(),
                                             crowd.getFilter(0), &polygon, target.data());
    for (int agent = tick % 30; agent < count; agent += 30) {
      require(crowd.requestMoveTarget(agent, polygon, target.data()), "set a target");
    }
    const auto began = std::chrono::steady_clock::now();
    crowd.update(kTick, nullptr);
    if (tick >= warm_ticks) {
      taken += std::chrono::steady_clock::now() - began;
    }
  }
  std::cout << taken.count() / ticks << '\n';
}
