#include <reed/generator.h>

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedGenerator generator = {reed_recipe_follow};
    reed_host_provide(host, REED_GENERATOR_SERVICE, &generator);
    return true;
}

REED_MODULE(module_generator, .startup = startup);
