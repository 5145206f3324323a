#include "base/module.hpp"

#include <dlfcn.h>

#include "base/message.hpp"

namespace logitude {

const void* load_module(const std::string& name, std::string_view users) {
  void* library = dlopen(say("lib{}.so", name).c_str(), RTLD_LAZY | RTLD_LOCAL);
  const void* symbol = library != nullptr ? dlsym(library, (name + "_module").c_str()) : nullptr;
  if (symbol == nullptr) {
    throw DataError{say("{} need a library that cannot be loaded ({}). Install logitude again.",
                        users, dlerror())};
  }
  return symbol;
}

}  // namespace logitude
