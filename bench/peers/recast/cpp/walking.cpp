// Detour's paths and crowds.

#include <algorithm>
#include <vector>

#include "DetourCommon.h"
#include "DetourCrowd.h"
#include "DetourNavMeshQuery.h"

namespace {

const float REACH[3] = {0.5f, 0.9f, 0.5f};
const int MOST_NODES = 65535;

}  // namespace

extern "C" int recast_polygon_count(const dtNavMesh* navmesh);

struct Finder {
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> polygons = std::vector<dtPolyRef>(MOST_NODES);
};

extern "C" Finder* detour_finder(const dtNavMesh* navmesh) {
    Finder* finder = new Finder;
    // Each search clears the pool. A polygon has a node for each side of its tile that it is entered by.
    finder->query.init(navmesh, std::min(MOST_NODES, 2 * recast_polygon_count(navmesh) + 64));
    return finder;
}

extern "C" void detour_free_finder(Finder* finder) { delete finder; }

extern "C" dtPolyRef detour_nearest(const Finder* finder, const float* point, float* nearest) {
    dtPolyRef polygon = 0;
    finder->query.findNearestPoly(point, REACH, &finder->filter, &polygon, nearest);
    return polygon;
}

// Returns the number of corners, or 0 unless the path reaches its goal.
extern "C" int detour_path(Finder* finder, const float* from, const float* to, float* corners,
                           int room) {
    float start[3], end[3];
    const dtPolyRef first = detour_nearest(finder, from, start);
    const dtPolyRef last = detour_nearest(finder, to, end);
    dtPolyRef* polygons = finder->polygons.data();
    int count = 0, corner_count = 0;
    if (!first || !last) return 0;
    finder->query.findPath(first, last, start, end, &finder->filter, polygons, &count, MOST_NODES);
    if (count == 0 || polygons[count - 1] != last) return 0;
    finder->query.findStraightPath(start, end, polygons, count, corners, nullptr, nullptr,
                                   &corner_count, room);
    return corner_count;
}

extern "C" dtCrowd* detour_crowd(dtNavMesh* navmesh, int capacity, float radius) {
    dtCrowd* crowd = dtAllocCrowd();
    crowd->init(capacity, radius, navmesh);
    // The cheapest of the demo's four levels of avoidance.
    dtObstacleAvoidanceParams avoidance = *crowd->getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 1;
    crowd->setObstacleAvoidanceParams(0, &avoidance);
    return crowd;
}

extern "C" void detour_free_crowd(dtCrowd* crowd) { dtFreeCrowd(crowd); }

extern "C" int detour_add(dtCrowd* crowd, const float* feet, float radius, float speed) {
    dtCrowdAgentParams params{};
    params.radius = radius;
    params.height = 1.8f;
    params.maxAcceleration = 8;
    params.maxSpeed = speed;
    params.collisionQueryRange = 12 * radius;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE;
    const int agent = crowd->addAgent(feet, &params);
    if (agent < 0 || crowd->getAgent(agent)->state != DT_CROWDAGENT_STATE_INVALID) return agent;
    crowd->removeAgent(agent);
    return -1;
}

extern "C" bool detour_send(dtCrowd* crowd, int agent, const float* goal) {
    dtPolyRef polygon = 0;
    float nearest[3];
    crowd->getNavMeshQuery()->findNearestPoly(goal, REACH, crowd->getFilter(0), &polygon, nearest);
    return crowd->requestMoveTarget(agent, polygon, nearest);
}

extern "C" bool detour_is_planning(dtCrowd* crowd) {
    for (int index = 0; index < crowd->getAgentCount(); ++index) {
        const dtCrowdAgent* agent = crowd->getAgent(index);
        const int state = agent->active ? agent->targetState : DT_CROWDAGENT_TARGET_NONE;
        if (state == DT_CROWDAGENT_TARGET_REQUESTING ||
            state == DT_CROWDAGENT_TARGET_WAITING_FOR_QUEUE ||
            state == DT_CROWDAGENT_TARGET_WAITING_FOR_PATH) {
            return true;
        }
    }
    return false;
}

extern "C" void detour_update(dtCrowd* crowd, float seconds) { crowd->update(seconds, nullptr); }

extern "C" bool detour_feet(dtCrowd* crowd, int index, float* feet) {
    const dtCrowdAgent* agent = crowd->getAgent(index);
    if (!agent) return false;
    dtVcopy(feet, agent->npos);
    return true;
}
