/* Loading a scene file: running it, reading it, waiting for the files that it names, and saying where it names those
 * that fail. */
#include "assets/paths.h"
#include "scene/reading.h"

typedef struct Opening {
    efg_device *device;
    efg_scene_options options;
    Reading reading;
    bool is_whole;
} Opening;

void require_made(const Reading *reading, int table, bool holds, const char *what)
{
    if (!holds)
        script_fail(reading->script, table, "cannot make this %s", what);
}

int mention_of(Reading *reading, int table)
{
    lua_pushvalue(reading->script->lua, table);
    lua_rawseti(reading->script->lua, reading->mentioned, reading->mentions + 1);
    return ++reading->mentions;
}

SourcePos pos_of_mention(const Reading *reading, int mention)
{
    lua_rawgeti(reading->script->lua, reading->mentioned, mention);
    SourcePos pos = script_pos(reading->script, -1);
    lua_pop(reading->script->lua, 1);
    return pos;
}

static SourcePlace locate_mention(const void *user, int mention)
{
    const Reading *reading = user;
    return source_locate(&reading->script->job->sources, pos_of_mention(reading, mention));
}

void note_need(Reading *reading, int table, const efg_resource *resource)
{
    if (resource)
        LIST_PUSH(&reading->script->job->scratch, reading->needs, (Need){resource, mention_of(reading, table)});
}

/* Each once, where it is first named. */
static void report_failed_needs(Job *job, const Reading *reading)
{
    static const char *const KINDS[] = {
        [EFG_RESOURCE_TEXTURE] = "texture", [EFG_RESOURCE_MESH] = "mesh", [EFG_RESOURCE_EFFECT] = "effect"};
    Names reported = {.arena = &job->scratch};
    for (int i = 0; i < reading->needs.count; i++) {
        const Need *need = &reading->needs.items[i];
        efg_resource_info info = efg_describe_resource(need->resource);
        int count = reported.count;
        if (info.failed && names_intern(&reported, info.path, strlen(info.path))->id == count)
            job_error(job, pos_of_mention(reading, need->mention), CODE_UNUSABLE_FILE, "cannot load the %s '%s'",
                      KINDS[info.kind], info.path);
    }
}

static void warn_of_lacking_subsets(Job *job, const Reading *reading)
{
    enum { MOST_WARNINGS = 20 };
    for (int i = 0; i < reading->subset_uses.count && job->warnings < MOST_WARNINGS; i++) {
        const SubsetUse *use = &reading->subset_uses.items[i];
        if (!range_of(use->mesh, use->subset))
            job_warning(job, pos_of_mention(reading, use->mention), CODE_NO_SUBSET,
                        "the mesh has no subset %d, as its last is %d; all of it is drawn", use->subset,
                        use->mesh->model->subset_count);
    }
}

static void open_scene(Job *job, void *data)
{
    Opening *opening = data;
    Reading *reading = &opening->reading;
    reading->script = script_run(job, source_require(job, reading->path), reading->limits);
    int table = lua_gettop(reading->script->lua);
    weigh_scene(reading, table);
    if (!opening->options.folder)
        opening->options.folder = path_beside(&job->scratch, reading->path, ".");
    efg_scene *scene = reading->scene = efg_scene_create(opening->device, &opening->options);
    if (!scene)
        return;
    read_scene(reading, table);
    scene->file.locate = locate_mention;
    scene->file.user = reading;
    opening->is_whole = efg_scene_wait(scene);
    scene->file.locate = NULL;
    report_failed_needs(job, reading);
    job_stop_on_error(job);
    warn_of_lacking_subsets(job, reading);
}

/* One that sees every object. */
static bool add_camera(efg_scene *scene)
{
    efg_bounds all = kd_count(&scene->objects) ? kd_bounds(&scene->objects) : box_around(GLM_VEC3_ZERO, 1);
    vec3 centre = {box_centre(&all, 0), box_centre(&all, 1), box_centre(&all, 2)};
    float radius = fmaxf(glm_vec3_distance(centre, all.max), FLT_EPSILON);
    efg_placement placement = {.position = {centre[0], centre[1] + radius, centre[2] - 2.5f * radius}};
    efg_look_at(&placement, centre);
    efg_entity camera = efg_entity_add(scene, "camera");
    return efg_entity_place(scene, camera, &placement) &&
           efg_entity_set_camera(scene, camera,
                                 &(efg_scene_camera){.near_plane = radius / 50, .far_plane = radius * 20}) &&
           efg_scene_update(scene, 0);
}

efg_scene *efg_scene_load(efg_device *device, const char *path, const efg_scene_options *options)
{
    Opening opening = {device, options ? *options : (efg_scene_options){0}, {.path = path}, false};
    const efg_load_options *load = &opening.options.resources.effects;
    opening.reading.limits = opening.options.resources.limits;
    Job job = {.allocator = load->allocator,
               .reader = load->reader,
               .log = opening.options.log,
               .on_file = load->on_file,
               .user = load->user};
    bool is_read = job_run(&job, open_scene, &opening);
    arena_free(&job.result);
    efg_scene *scene = opening.reading.scene;
    if (is_read && opening.is_whole && efg_scene_update(scene, 0) && (efg_scene_get_camera(scene) || add_camera(scene)))
        return scene;
    efg_scene_destroy(scene);
    return NULL;
}
