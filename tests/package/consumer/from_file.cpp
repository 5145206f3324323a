#include <iostream>

#include <logitude/model.hpp>
#include <logitude/output.hpp>
#include <logitude/read.hpp>

int main(int /*count*/, char** words) {
  const auto model = logitude::fit(logitude::read(words[1]), "y ~ x");
  std::cout << logitude::render(model.effects(), {.format = logitude::Format::json});
}
