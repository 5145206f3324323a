// Does paying for care keep people from the doctor?     usage: effects examples/rand.csv
#include <iostream>

#include <logitude/model.hpp>
#include <logitude/output.hpp>
#include <logitude/read.hpp>

int main(int count, char** arguments) try {
  const auto data = logitude::read(count > 1 ? arguments[1] : "examples/rand.csv");
  const auto model = logitude::fit(data, "visited ~ plan + age + sex + health + income",
                                   {.covariance = logitude::Covariance::robust});

  // A result prints as the command prints it.
  std::cout << model.effects({.of = {"plan"}, .by = {"sex"}});

  // Its tables hold the numbers.
  const auto result = model.effects({.of = {"plan"}});
  const logitude::Table& effects = result["effects"];
  std::cout << "\nPaying 95% against free care: "
            << effects["estimate"][effects.row_of("plan[pay95]")] << '\n';
} catch (const logitude::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
