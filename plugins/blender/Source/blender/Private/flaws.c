// Checks that the parts of an answer fit together, as the writer of glTF takes for granted.
#include "answer.h"

static bool is_node(uint32_t node, const ReedJsonValue *model) {
    return node > 0 && node <= answer_count(model, "nodes");
}

static const char *flaw_in_nodes(const ReedJsonValue *model) {
    uint32_t earlier_count = 0;
    LIST_EACH(node, model, "nodes") {
        if (answer_integer(node, "parent") > earlier_count++) {
            return "a node comes before its parent";
        }
    }
    LIST_EACH(joint, model, "joints") {
        if (!is_node(answer_whole(joint), model)) {
            return "a joint is no node";
        }
    }
    return NULL;
}

/// Fills `meshes`, which has a place for each node, from one on.
static const char *flaw_in_meshes(const Answer *answer, const ReedJsonValue *model,
                                  const ReedJsonValue **meshes) {
    LIST_EACH(mesh, model, "meshes") {
        uint32_t node = answer_integer(mesh, "node");
        if (!is_node(node, model) || meshes[node]) {
            return "a mesh has no node of its own";
        }
        meshes[node] = mesh;

        bool has_materials = answer_count(mesh, "materials") > 0;
        LIST_EACH(material, mesh, "materials") {
            has_materials &= answer_whole(material) < answer_count(answer->root, "materials");
        }
        if (!has_materials) {
            return "a mesh lacks a material";
        }
    }
    return NULL;
}

static const char *flaw_in_clip(const Answer *answer, const ReedJsonValue *model,
                                const ReedJsonValue *const *meshes, const ReedJsonValue *clip) {
    uint64_t key_count = answer_span(answer, clip, "times", 1).count;
    LIST_EACH(track, clip, "tracks") {
        uint32_t node = answer_integer(track, "node");
        if (!is_node(node, model)) {
            return "a track moves no node";
        }

        const char *property = answer_text(track, "property");
        uint32_t width = strcmp(property, "weights") == 0    ? answer_count(meshes[node], "morphs")
                         : strcmp(property, "rotation") == 0 ? 4
                                                             : 3;
        if (answer_span(answer, track, "values", 1).count < key_count * width) {
            return "a track has too few values";
        }
    }
    return NULL;
}

static const char *flaw_in_model(const Answer *answer, const ReedJsonValue *model) {
    const ReedJsonValue **meshes =
        REED_ARENA_NEW(answer->job->arena, const ReedJsonValue *, answer_count(model, "nodes") + 1);
    const char *flaw = flaw_in_nodes(model);
    flaw = flaw ? flaw : flaw_in_meshes(answer, model, meshes);
    LIST_EACH(clip, model, "clips") {
        flaw = flaw ? flaw : flaw_in_clip(answer, model, meshes, clip);
    }
    return flaw;
}

const char *answer_find_flaw(const Answer *answer) {
    if (!reed_json_member(answer->root, "memory")) {
        return "it has no memory";
    }
    LIST_EACH(material, answer->root, "materials") {
        if (!reed_json_member(material, "fields") || !reed_json_member(material, "is_painted")) {
            return "a material is incomplete";
        }
    }

    const char *flaw = NULL;
    LIST_EACH(model, answer->root, "models") {
        flaw = flaw ? flaw : flaw_in_model(answer, model);
    }
    return flaw;
}
