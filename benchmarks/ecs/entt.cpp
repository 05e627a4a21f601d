// EnTT at its best: storages looked up once and reserved, and no checks. Each piece of work is
// given to all four variants, and the fastest counts.
#include "contender.h"

#include <entt/entity/registry.hpp>

#include <ranges>
#include <vector>

namespace {

template <bool uses_groups, bool uses_ranges> struct Game {
    entt::registry registry;
    entt::storage_for_t<Position> &positions = registry.storage<Position>();
    entt::storage_for_t<Velocity> &velocities = registry.storage<Velocity>();
    entt::storage_for_t<Boost> &boosts = registry.storage<Boost>();
    std::vector<entt::entity> entities = std::vector<entt::entity>(ENTITY_COUNT);
    std::vector<entt::entity> picked;

    static Game &of(void *self) {
        return *static_cast<Game *>(self);
    }

    /// A type can belong to only one group, so it goes to the group that is to be measured.
    static void *open(Plan plan) {
        auto *game = new Game;
        if (uses_groups && plan == PLAN_MOVE) {
            game->registry.template group<Position, Velocity>();
        } else if (uses_groups) {
            game->registry.template group<Position, Boost>();
        }
        return game;
    }

    static void close(void *self) {
        delete &of(self);
    }

    void reserve() {
        registry.storage<entt::entity>().reserve(ENTITY_COUNT);
        positions.reserve(ENTITY_COUNT);
        velocities.reserve(ENTITY_COUNT);
    }

    static void create(void *self, Picks picks, const bool *boosted) {
        Game &game = of(self);
        game.reserve();
        for (uint32_t number : std::views::counted(picks.numbers, picks.count)) {
            entt::entity entity = game.entities[number] = game.registry.create();
            game.positions.emplace(entity, first_position(number));
            game.velocities.emplace(entity, first_velocity(number));
            if (boosted && boosted[number]) {
                game.boosts.emplace(entity, Boost{1});
            }
        }
    }

    static void create_all(void *self) {
        Game &game = of(self);
        auto numbers = std::views::iota(0u, ENTITY_COUNT);
        auto first = game.entities.begin();
        auto last = game.entities.end();

        game.reserve();
        game.registry.create(first, last);
        game.positions.insert(first, last, Position{});
        game.velocities.insert(first, last, Velocity{});

        // A storage that was just filled is in the order of its entities.
        auto position = game.positions.rbegin();
        auto velocity = game.velocities.rbegin();
        for (uint32_t number : numbers) {
            *position++ = first_position(number);
            *velocity++ = first_velocity(number);
        }
    }

    static void pick(void *self, Picks picks) {
        Game &game = of(self);
        game.picked.clear();
        for (uint32_t number : std::views::counted(picks.numbers, picks.count)) {
            game.picked.push_back(game.entities[number]);
        }
    }

    static void destroy(void *self) {
        Game &game = of(self);
        if constexpr (uses_ranges) {
            game.registry.destroy(game.picked.begin(), game.picked.end());
        } else {
            for (entt::entity entity : game.picked) {
                game.registry.destroy(entity);
            }
        }
    }

    static void add_boost(void *self) {
        Game &game = of(self);
        game.boosts.reserve(game.picked.size());
        if constexpr (uses_ranges) {
            game.boosts.insert(game.picked.begin(), game.picked.end(), Boost{1});
        } else {
            for (entt::entity entity : game.picked) {
                game.boosts.emplace(entity, Boost{1});
            }
        }
    }

    static void remove_boost(void *self) {
        Game &game = of(self);
        if constexpr (uses_ranges) {
            game.boosts.erase(game.picked.begin(), game.picked.end());
        } else {
            for (entt::entity entity : game.picked) {
                game.boosts.erase(entity);
            }
        }
    }

    template <typename Other, typename Function> void each(Function function) {
        if constexpr (uses_groups) {
            registry.group<Position, Other>().each(function);
        } else {
            registry.view<Position, Other>().each(function);
        }
    }

    static void move(void *self) {
        of(self).template each<Velocity>(
            [](Position &position, const Velocity &velocity) { move_one(&position, &velocity); });
    }

    static void boost(void *self) {
        of(self).template each<Boost>(
            [](Position &position, const Boost &boost) { position.y += boost.height; });
    }

    static uint64_t get(void *self) {
        Game &game = of(self);
        uint64_t sum = 0;
        for (entt::entity entity : game.picked) {
            sum += position_checksum(&game.positions.get(entity));
        }
        return sum;
    }

    static uint64_t checksum(void *self) {
        uint64_t sum = of(self).boosts.size();
        for (const Position &position : of(self).positions) {
            sum += position_checksum(&position);
        }
        return sum;
    }

    static constexpr Contender contender(const char *name) noexcept {
        return {name,      open,         close, create, create_all, pick,    destroy,
                add_boost, remove_boost, get,   move,   boost,      checksum};
    }
};

} // namespace

const Contender entt_contenders[4] = {
    Game<false, false>::contender("views"),
    Game<false, true>::contender("views, ranges"),
    Game<true, false>::contender("groups"),
    Game<true, true>::contender("groups, ranges"),
};
