#include <iostream>

#include <logitude/model.hpp>
#include <logitude/saved.hpp>

int main() {
  using logitude::Column;
  const logitude::Data data({Column::numbers("x", {0, 0, 0, 0, 1, 1, 1, 1}),
                             Column::numbers("y", {0, 0, 0, 1, 0, 1, 1, 1})});
  const auto model = logitude::from_saved_text(saved_text(logitude::fit(data, "y ~ x")));
  std::cout << model.on(data).effects()["effects"].number(0, "estimate") << '\n';
  try {
    logitude::fit(data, "y ~ z");
  } catch (const logitude::DataError& error) {
    std::cout << error.what() << '\n';
  }
}
