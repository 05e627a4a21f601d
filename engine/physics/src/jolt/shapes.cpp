#include "space.h"

#include <Jolt/Core/QuickSort.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

namespace {

/// Jolt rounds the edges of shapes, which is much faster. Small shapes get less.
constexpr float ROUNDING_SHARE = 0.1f;

constexpr float FLAT_HALF_THICKNESS = 0.0005f;

float rounding(float least_half_size) {
    return min(cDefaultConvexRadius, ROUNDING_SHARE * least_half_size);
}

JoltShape *share(const Shape *shape) {
    shape->AddRef();
    return reinterpret_cast<JoltShape *>(const_cast<Shape *>(shape));
}

JoltShape *share(const ShapeSettings::ShapeResult &result) {
    return result.IsValid() ? share(result.Get().GetPtr()) : nullptr;
}

/// Jolt gives a flat hull no inner radius, with which a continuous body sticks to what it touches.
ShapeSettings::ShapeResult thicken(const ConvexHullShape &flat) {
    ConvexHullShapeSettings settings;
    settings.mMaxConvexRadius = 0;
    settings.mHullTolerance = FLAT_HALF_THICKNESS / 4;
    Vec3 lift = flat.GetPlanes()[0].GetNormal() * FLAT_HALF_THICKNESS;
    for (uint i = 0; i < flat.GetNumPoints(); i++) {
        settings.mPoints.push_back(flat.GetPoint(i) + flat.GetCenterOfMass() + lift);
        settings.mPoints.push_back(flat.GetPoint(i) + flat.GetCenterOfMass() - lift);
    }
    return settings.Create();
}

void add_part(CompoundShapeSettings &settings, const JoltPart *parts, uint32_t place) {
    const JoltPart &part = parts[place];
    settings.AddShape(to_jolt(part.pose.position), to_jolt(part.pose.rotation), to_jolt(part.shape),
                      place);
}

/// What it takes to number the part's triangles.
uint32_t bits_of(const JoltPart &part) {
    return to_jolt(part.shape)->GetSubShapeIDBitsRecursive();
}

/// A compound numbers its children with the bits that its largest leaves over. So smaller parts go
/// in groups, each of which needs no more bits than the largest. False if some still do not fit.
bool add_in_groups(CompoundShapeSettings &settings, const JoltPart *parts, uint32_t count,
                   uint32_t most_bits) {
    Array<uint64_t> order;
    for (uint32_t i = 0; i < count; i++) {
        order.push_back(uint64_t(bits_of(parts[i])) << 32 | i);
    }
    QuickSort(order.begin(), order.end());

    uint32_t next = 0;
    uint64_t room = uint64_t(1) << (SubShapeID::MaxBits - most_bits);
    while (next < count && settings.mSubShapes.size() < room) {
        uint32_t end = next + 1;
        while (end < count && end - next < uint64_t(1) << (most_bits - (order[end] >> 32))) {
            end++;
        }
        if (end == next + 1) {
            add_part(settings, parts, uint32_t(order[next++]));
            continue;
        }

        Ref<StaticCompoundShapeSettings> group = new StaticCompoundShapeSettings;
        while (next < end) {
            add_part(*group, parts, uint32_t(order[next++]));
        }
        settings.AddShape(Vec3::sZero(), Quat::sIdentity(), group.GetPtr(), PART_GROUP);
    }
    return next == count;
}

} // namespace

JoltShape *jolt_shape_box(ReedVec3 half_size) {
    start_jolt();
    return share(new BoxShape(to_jolt(half_size), rounding(to_jolt(half_size).ReduceMin())));
}

JoltShape *jolt_shape_capsule(float radius, float half_height) {
    start_jolt();
    return half_height > 0 ? share(new CapsuleShape(half_height, radius))
                           : share(new SphereShape(radius));
}

JoltShape *jolt_shape_cylinder(float radius, float half_height) {
    start_jolt();
    return share(new CylinderShape(half_height, radius, rounding(min(radius, half_height))));
}

JoltShape *jolt_shape_hull(const ReedVec3 *points, uint32_t point_count) {
    start_jolt();
    ConvexHullShapeSettings settings;
    AABox bounds;
    for (uint32_t i = 0; i < point_count; i++) {
        settings.mPoints.push_back(to_jolt(points[i]));
        bounds.Encapsulate(to_jolt(points[i]));
    }
    settings.mMaxConvexRadius = rounding(max(bounds.GetExtent().ReduceMin(), 0.0f));
    ShapeSettings::ShapeResult result = settings.Create();
    if (!result.IsValid()) {
        return nullptr;
    }

    const auto *hull = static_cast<const ConvexHullShape *>(result.Get().GetPtr());
    JoltShape *thick = hull->GetNumFaces() == 2 ? share(thicken(*hull)) : nullptr;
    return thick ? thick : share(hull);
}

void jolt_hull_edges(const JoltShape *hull, void (*visit)(void *user, ReedVec3 from, ReedVec3 to),
                     void *user) {
    const auto *shape = static_cast<const ConvexHullShape *>(to_jolt(hull));
    auto point = [shape](uint index) {
        return to_reed(shape->GetPoint(index) + shape->GetCenterOfMass());
    };

    for (uint face = 0; face < shape->GetNumFaces(); face++) {
        uint corners[ConvexHullShape::cMaxPointsInHull];
        uint count = shape->GetFaceVertices(face, ConvexHullShape::cMaxPointsInHull, corners);

        // The two faces at an edge go along it in opposite directions.
        for (uint i = 0; i < count; i++) {
            if (corners[i] < corners[(i + 1) % count]) {
                visit(user, point(corners[i]), point(corners[(i + 1) % count]));
            }
        }
    }
}

JoltShape *jolt_shape_mesh(const ReedVec3 *points, uint32_t point_count, const uint32_t *indices,
                           uint32_t index_count) {
    start_jolt();
    VertexList vertices;
    vertices.reserve(point_count);
    for (uint32_t i = 0; i < point_count; i++) {
        vertices.emplace_back(points[i].x, points[i].y, points[i].z);
    }

    IndexedTriangleList triangles;
    triangles.reserve(index_count / 3);
    for (uint32_t i = 0; i + 2 < index_count; i += 3) {
        triangles.emplace_back(indices[i], indices[i + 1], indices[i + 2], 0);
    }
    return share(MeshShapeSettings(std::move(vertices), std::move(triangles)).Create());
}

JoltShape *jolt_shape_scaled(const JoltShape *shape, ReedVec3 scale) {
    bool is_scaled = to_jolt(scale) != Vec3::sOne();
    return share(is_scaled ? new ScaledShape(to_jolt(shape), to_jolt(scale)) : to_jolt(shape));
}

float jolt_shape_reach(const JoltShape *shape) {
    AABox box = to_jolt(shape)->GetLocalBounds();
    box.Translate(to_jolt(shape)->GetCenterOfMass());
    return Vec3::sMax(box.mMin.Abs(), box.mMax.Abs()).Length();
}

void jolt_shape_release(JoltShape *shape) {
    if (shape) {
        to_jolt(shape)->Release();
    }
}

RefConst<Shape> join_parts(const JoltPart *parts, uint32_t count, bool *all_fit) {
    StaticCompoundShapeSettings settings;
    uint32_t most_bits = 0;
    for (uint32_t i = 0; i < count; i++) {
        add_part(settings, parts, i);
        most_bits = max(most_bits, bits_of(parts[i]));
    }

    bool fits = count <= uint64_t(1) << (SubShapeID::MaxBits - most_bits);
    if (!fits) {
        settings.mSubShapes.clear();
        fits = add_in_groups(settings, parts, count, most_bits);
    }

    // Of a single part, Jolt makes no compound.
    ShapeSettings::ShapeResult result = settings.Create();
    if (all_fit) {
        *all_fit = fits && (count == 0 || result.IsValid());
    }
    return result.IsValid() ? result.Get().GetPtr() : new EmptyShape;
}
