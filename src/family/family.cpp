#include "family/family.hpp"

#include <algorithm>
#include <vector>

#include "base/message.hpp"
#include "family/links.hpp"

namespace logitude {

std::vector<std::string> Family::names() {
  std::vector<std::string> all;
  for (const Link& link : links()) all.emplace_back(link.name);
  all.insert(all.end(), {"clogit", "mlogit"});
  return all;
}

Family Family::named(const std::string& model) {
  if (model == "clogit") return {"logit", Kind::conditional};
  if (model == "mlogit") return {"logit", Kind::multinomial};
  if (std::ranges::count(links(), model, &Link::name) > 0) return {model};
  throw RequestError{say("There is no {}. Choose from {}.{}", option("model", model),
                         listed(names(), "or"), suggestion(model, names()))};
}

const Link& Family::link() const { return *std::ranges::find(links(), link_name, &Link::name); }

const ModelKind& Family::traits() const {
  switch (kind) {
    case Kind::heteroskedastic: return heteroskedastic_kind();
    case Kind::multinomial: return multinomial_kind();
    case Kind::conditional: return conditional_kind();
    case Kind::random_intercept: return random_intercept_kind();
    case Kind::binary: break;
  }
  return binary_kind();
}

std::unique_ptr<Likelihood> Family::likelihood() const { return traits().likelihood(*this); }

std::unique_ptr<Response> Family::response() const {
  const std::string reason = traits().why_no_response();
  if (!reason.empty()) throw NoAnswerError{reason};
  return traits().response(*this);
}

}  // namespace logitude
