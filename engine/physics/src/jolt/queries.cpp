// Rays, shape casts and overlaps.
#include "space.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include <tuple>

namespace {

/// Gives each hit that the filter accepts to `Report`, which returns how far to go on looking.
template <class Base, class Report> struct Collector final : Base {
    Collector(const JoltQuery &asked, Report &function)
        : query(asked), filter(asked.filter), report(function) {}

    void OnBody(const Body &found) override {
        body = &JoltBody::of(found);
    }

    void AddHit(const typename Base::ResultType &result) override {
        if (!filter.accepts(*body, result.mSubShapeID2)) {
            return;
        }

        JoltHit hit = describe(result);
        hit.body = body->tag;
        hit.part = body->surface(result.mSubShapeID2).tag;

        // The margin keeps ties in the search, in spite of rounding in the trees.
        float limit = report(hit) * 1.0001f + 1e-7f;
        if (limit < this->GetEarlyOutFraction()) {
            this->UpdateEarlyOutFraction(limit);
        }
    }

    JoltHit describe(const RayCastResult &result) const {
        Vec3 point = to_jolt(query.start.position) + result.mFraction * to_jolt(query.path);
        Vec3 normal = body->body->GetWorldSpaceSurfaceNormal(result.mSubShapeID2, point);
        return {0, 0, to_reed(point), to_reed(normal), result.mFraction};
    }

    JoltHit describe(const CollideShapeResult &result, float fraction = 0) const {
        Vec3 point = to_jolt(query.start.position) + result.mContactPointOn2;
        Vec3 normal = -result.mPenetrationAxis.NormalizedOr(Vec3::sZero());
        return {0, 0, to_reed(point), to_reed(normal), fraction};
    }

    JoltHit describe(const ShapeCastResult &result) const {
        return describe(result, result.mFraction);
    }

    const JoltQuery &query;
    Filter filter;
    Report &report;
    const JoltBody *body = nullptr;
};

template <class Report> void search(const JoltSpace &space, const JoltQuery &query, Report report) {
    const NarrowPhaseQuery &phase = space.system->GetNarrowPhaseQueryNoLock();
    const Shape *shape = to_jolt(query.shape);
    Vec3 start = to_jolt(query.start.position);
    Vec3 path = to_jolt(query.path);
    Mat44 pose = Mat44::sRotationTranslation(to_jolt(query.start.rotation), start);

    if (!shape) {
        RayCastSettings settings;
        settings.mTreatConvexAsSolid = false;
        Collector<CastRayCollector, Report> found(query, report);
        phase.CastRay({start, path}, settings, found, found.filter, found.filter);
    } else if (path == Vec3::sZero()) {
        CollideShapeSettings settings;
        settings.mBackFaceMode = EBackFaceMode::CollideWithBackFaces;
        Collector<CollideShapeCollector, Report> found(query, report);
        phase.CollideShape(shape, Vec3::sOne(), pose, settings, start, found, found.filter,
                           found.filter);
    } else {
        ShapeCastSettings settings;
        settings.mUseShrunkenShapeAndConvexRadius = true;
        settings.mReturnDeepestPoint = true;
        settings.mBackFaceModeTriangles =
            query.back_faces ? EBackFaceMode::CollideWithBackFaces : EBackFaceMode::IgnoreBackFaces;
        Collector<CastShapeCollector, Report> found(query, report);
        phase.CastShape({shape, Vec3::sOne(), pose, path}, settings, start, found, found.filter,
                        found.filter);
    }
}

} // namespace

bool jolt_space_find_first(const JoltSpace *space, const JoltQuery *query, JoltHit *hit) {
    bool is_found = false;
    search(*space, *query, [&](const JoltHit &next) {
        if (!is_found || std::tie(next.fraction, next.body, next.part) <
                             std::tie(hit->fraction, hit->body, hit->part)) {
            *hit = next;
        }
        is_found = true;
        return hit->fraction;
    });
    return is_found;
}

void jolt_space_find_all(const JoltSpace *space, const JoltQuery *query,
                         void (*report)(void *user, const JoltHit *hit), void *user) {
    search(*space, *query, [&](const JoltHit &next) {
        report(user, &next);
        return INFINITY;
    });
}
