// The way that a noise took round corners, or would have had to take. An outcome keeps only what the way cost, so its
// corners are looked for again.
#include "explain/explain.h"

// A way that is found again is the same one if its length is within this many metres.
static const double SAME_LENGTH = 0.02;

static bool seek(const Scene *scene, const Sense *sense, NoiseAccount *noise, double radius) {
    noise->way = wy_way_along(&noise->ray, WAY_NOISE, noise->finding.distance, radius, sense->def.detour);
    return wy_find_sound_ways(scene, &noise->way, 1) && noise->way.outcome == WARY_ROUTE_FOUND;
}

static bool was_muffled(const Scene *scene, const Sense *sense, const NoiseAccount *noise) {
    return wy_hears_paths(sense) && !wy_came_round(noise->roundabout) && wy_may_go_round(scene, &noise->ray);
}

bool wy_retrace_way(const Scene *scene, const Sense *sense, NoiseAccount *noise) {
    if (wy_came_round(noise->roundabout)) {
        return seek(scene, sense, noise, noise->radius) &&
               fabs(wy_extra_length(&noise->way) - noise->roundabout.extra) <= SAME_LENGTH;
    }
    // The step gave up on ways that were too long to matter, but a designer wants to know by how much.
    return was_muffled(scene, sense, noise) &&
           (seek(scene, sense, noise, noise->radius) || seek(scene, sense, noise, 4 * noise->radius));
}

void wy_report_way(const Scene *scene, const Sense *sense, NoiseAccount *noise, wary_sense_report *report) {
    bool is_found = wy_retrace_way(scene, sense, noise);
    double distance = noise->finding.distance;
    report->way_length = report->way_counted = report->way_passes = WARY_UNSET;
    report->came_round = wy_came_round(noise->roundabout);
    if (report->came_round) {
        report->way_length = distance + noise->roundabout.extra;
        report->way_counted = distance + noise->roundabout.cost;
        report->way_passes = noise->finding.visible;
    } else if (is_found) {
        report->way_length = distance + wy_extra_length(&noise->way);
        report->way_counted = wy_sound_length(distance, wy_extra_length(&noise->way), noise->way.detour);
        report->way_passes = noise->way.passes;
    }
    noise->way.point_count = is_found ? noise->way.point_count : 0;
    report->corners = is_found ? (int32_t)noise->way.point_count - 2 : 0;
    if (report->corners > 0) {
        wy_store(report->via, wy_to_host(scene, wy_way_points(scene->ground, &noise->way)[1].position));
    }
}

static void write_passages(Text *text, const wary_world *world, const Way *way) {
    const LevelState *level = wy_level_state(world->scene.level);
    const char *joint = ", through ";
    for (uint32_t i = way->point_count; i-- > 0;) {
        const Waypoint *point = &wy_way_points(world->scene.ground, way)[i];
        if (point->link || point->door) {
            wary_name name =
                point->link ? level->links.items[point->link - 1].name : level->occluders.items[point->door - 1].name;
            wy_write(text, name ? "%s`%s`" : "%s%s", joint,
                     name          ? wary_name_text(world, name)
                     : point->link ? "a link"
                                   : "a door");
            joint = " and ";
        }
    }
}

void wy_write_way(Text *text, const wary_world *world, const Sense *sense, const NoiseAccount *noise,
                  const wary_sense_report *report) {
    if (report->way_length == WARY_UNSET) {
        wy_write(text, "%s",
                 !was_muffled(&world->scene, sense, noise) ? ""
                 : noise->is_way_unanswered                ? "; the recording cannot tell whether there was a way round"
                 : noise->way.outcome == WARY_ROUTE_NO_START
                     ? "; no way round, as the ear is inside something or under the ground"
                 : noise->way.outcome == WARY_ROUTE_NO_END
                     ? "; no way round, as the noise is inside something or under the ground"
                     : "; there is no way round nearby");
        return;
    }
    wy_write_number(text, report->came_round ? "; it came by a way of " : "; the best way round is ",
                    report->way_length, " m");
    if (report->corners > 0) {
        wy_write_place(text, " via ", report->via);
    }
    write_passages(text, world, &noise->way);
    wy_write_number(text, ", which counts as ", report->way_counted, " m");
    if (isfinite(noise->radius)) {
        wy_write_number(text, " of the radius of ", noise->radius, "");
    }
    if (report->way_passes < 1) {
        wy_write_number(text, " and passes ", report->way_passes, "");
    }
}
