#pragma once

namespace logitude {

/// The outcomes in one group, counted or weighted.
struct OutcomeCounts {
  double events = 0;
  double others = 0;

  [[nodiscard]] double total() const { return events + others; }
  [[nodiscard]] bool has_empty_cell() const { return events == 0 || others == 0; }

  OutcomeCounts& operator+=(const OutcomeCounts& more) {
    events += more.events;
    others += more.others;
    return *this;
  }
};

/// A group beside the one that it is compared with.
struct TwoByTwo {
  OutcomeCounts group;
  OutcomeCounts reference;

  [[nodiscard]] double total() const { return group.total() + reference.total(); }
  [[nodiscard]] double events() const { return group.events + reference.events; }
  [[nodiscard]] bool has_empty_cell() const {
    return group.has_empty_cell() || reference.has_empty_cell();
  }
  [[nodiscard]] TwoByTwo reversed() const { return {reference, group}; }
};

struct Limits {
  double low = 0;
  double high = 0;
};

}  // namespace logitude
