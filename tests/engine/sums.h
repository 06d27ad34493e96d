#pragma once

// Sums over answers by enumeration, and the programs that the tests of such sums share.

#include <algorithm>
#include <cmath>

#include "tests/engine/reference/checker.h"

namespace kumiko::reference {

inline constexpr double kClose = 1e-6;
inline constexpr std::size_t kMostAtoms = 11;

struct Scored {
  Assignment values;
  double score;
};

inline std::vector<Scored> all_answers(const Checker& checker) {
  std::vector<Scored> answers;
  checker.for_each_feasible([&](const Assignment& values, double score) {
    answers.push_back({values, score});
  });
  std::ranges::stable_sort(answers, std::greater{}, &Scored::score);
  return answers;
}

inline std::vector<Scored> stage_answers(const Checker& checker, const Assignment& earlier,
                                         std::size_t atom) {
  std::vector<Scored> answers;
  checker.for_each_in_stage(earlier, atom, [&](const Assignment& values, double score) {
    answers.push_back({values, score});
  });
  std::ranges::stable_sort(answers, std::greater{}, &Scored::score);
  return answers;
}

inline bool starts_stage(const std::vector<HiddenAtom>& atoms, std::size_t i) {
  return i == 0 || atoms[i].stage != atoms[i - 1].stage;
}

// Of the answers that pass the test, which are sorted.
inline double log_sum(const std::vector<Scored>& answers,
                      const std::function<bool(const Scored&)>& test) {
  const auto first = std::ranges::find_if(answers, test);
  if (first == answers.end()) return -HUGE_VAL;
  double sum = 0;
  for (const Scored& answer : answers)
    sum += test(answer) ? std::exp(answer.score - first->score) : 0;
  return first->score + std::log(sum);
}

inline double log_sum(const std::vector<Scored>& answers) {
  return log_sum(answers, [](const Scored&) { return true; });
}

inline constexpr std::string_view kFrames = R"(
  type Case: Ga, Wo, Ni;
  predicate frame: Int;  predicate role: Int x Case;  latent: frame;  hidden: role;
  domain frame(f) if sense(f);
  domain role(a,r) if candidate(a);
  factor: |f: frame(f)| == 1;
  factor: for Case r: |a: role(a,r)| <= 1;
  factor: for Int a if candidate(a): |r: role(a,r)| <= 1;
  factor: if sense(f) & candidate(a) add [frame(f) & role(a,r)] * (double(f) / 50) * fit(r);
  factor: if sense(f) add [frame(f) & exists a: role(a,r)] * filled(r);
)";

inline constexpr std::string_view kSwitches =
    "predicate on: Int; hidden: on; domain on(i) if node(i);";

inline const std::string& dense_formulas() {
  static const std::string text = std::string(kSwitches) + R"(
      factor chain: if node(i) & node(i + 1) add [on(i) & on(i + 1)] * 1;
      factor dense: if node(i) & node(j) & i < j add [on(i) & on(j)] * (double(i + j) / 100);
      factor limit: |i: on(i)| >= 2;)";
  return text;
}

inline constexpr std::string_view kTwoStages = R"(
  predicate on: Int;  hidden: on;
  factor: add [on(1)] * 1;
  factor: add [on(1) & on(2)] * -3;
  factor: add [on(2)] * 2.5;
  stage on(2) at 1;)";

}  // namespace kumiko::reference
