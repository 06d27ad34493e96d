#include "engine/solve/vectors.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

// Each kernel is also compiled for AVX2, and the loader picks one. None may throw, as GCC 12 cannot
// unwind through that choice, and ThreadSanitizer cannot run so early.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define KUMIKO_KERNEL [[gnu::target_clones("avx2", "default"), gnu::flatten]]
#else
#define KUMIKO_KERNEL [[gnu::flatten]]
#endif

namespace kumiko::vectors {
namespace {

// Helpers take these by reference, since passing them by value depends on the instruction set.
using Lanes = double __attribute__((vector_size(8 * kLanes)));
using LaneBits = std::uint64_t __attribute__((vector_size(8 * kLanes)));

constexpr std::size_t kMostRegisters = 12;

// Rows start anywhere in memory. Clang would take a plain reference to Lanes to be aligned.
struct [[gnu::packed, gnu::may_alias]] StoredLanes {
  Lanes lanes;
};

const StoredLanes& at(const double* numbers) {
  return *reinterpret_cast<const StoredLanes*>(numbers);
}
StoredLanes& at(double* numbers) { return *reinterpret_cast<StoredLanes*>(numbers); }

double total(const Lanes& lanes) { return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]); }
double least(const Lanes& lanes) {
  return std::min(std::min(lanes[0], lanes[2]), std::min(lanes[1], lanes[3]));
}

// For numbers up to zero. Gives zero for NaN, and where the result would not be a normal Double.
void take_exponentials(Lanes& x) {
  constexpr double kRounder = 0x1.8p52;  // Adding it leaves the nearest integer in the low bits.
  constexpr double kLog2High = 0x1.62e42fee00000p-1;
  constexpr double kLog2Low = 0x1.a39ef35793c76p-33;
  const Lanes rounded = x * M_LOG2E + kRounder;
  const Lanes power = rounded - kRounder;
  const Lanes r = x - power * kLog2High - power * kLog2Low;
  // Taylor's series up to the twelfth power, grouped so that few steps wait for each other.
  const Lanes r2 = r * r;
  const Lanes r4 = r2 * r2;
  const Lanes low = r + r2 * (1.0 / 2 + r * (1.0 / 6));
  const Lanes middle = (1.0 / 24 + r * (1.0 / 120)) + r2 * (1.0 / 720 + r * (1.0 / 5040));
  const Lanes high = (1.0 / 40320 + r * (1.0 / 362880)) +
                     r2 * (1.0 / 3628800 + r * (1.0 / 39916800)) + r4 * (1.0 / 479001600);
  const Lanes series = 1 + (low + r4 * (middle + r4 * high));
  const LaneBits scaled =
      reinterpret_cast<LaneBits>(series) + (reinterpret_cast<LaneBits>(rounded) << 52);
  x = x > -707 ? reinterpret_cast<Lanes>(scaled) : 0;
}

// Goes down the table with the results for up to kRegisters vectors of columns in registers.
template <std::size_t kRegisters, class Combine>
void fold_rows(Rows rows, const double* table, double neutral, double* out, Combine combine) {
  for (; rows.width >= kRegisters * kLanes; rows.width -= kRegisters * kLanes) {
    Lanes results[kRegisters];
#pragma GCC unroll 12
    for (Lanes& result : results) result = Lanes{} + neutral;
    const double* row = table;
    for (const double number : rows.column) {
      if (number != neutral) {
#pragma GCC unroll 12
        for (std::size_t k = 0; k < kRegisters; ++k) combine(results[k], number, row + k * kLanes);
      }
      row += rows.stride;
    }
#pragma GCC unroll 12
    for (std::size_t k = 0; k < kRegisters; ++k) at(out + k * kLanes).lanes = results[k];
    table += kRegisters * kLanes;
    out += kRegisters * kLanes;
  }
  if constexpr (kRegisters > 1) {
    if (rows.width > 0) fold_rows<kRegisters - 1>(rows, table, neutral, out, combine);
  }
}

// Calls `visit(i, j, shares)` along each row that is not skipped.
template <class Visit>
void for_each_share(Rows rows, const double* table, const double* peaks, Visit visit) {
  for (std::size_t i = 0; i < rows.column.size(); ++i) {
    if (rows.column[i] == -HUGE_VAL) continue;
    for (std::size_t j = 0; j < rows.width; j += kLanes) {
      Lanes shares = rows.column[i] + at(table + i * rows.stride + j).lanes - at(peaks + j).lanes;
      take_exponentials(shares);
      visit(i, j, shares);
    }
  }
}

}  // namespace

KUMIKO_KERNEL bool are_within(std::span<const double> numbers, double size) {
  constexpr std::uint64_t kAllButSign = ~std::uint64_t{0} >> 1;
  LaneBits within = ~LaneBits{};
  std::size_t j = 0;
  for (; j + kLanes <= numbers.size(); j += kLanes) {
    const Lanes x = at(&numbers[j]).lanes;
    within &= reinterpret_cast<Lanes>(reinterpret_cast<LaneBits>(x) & kAllButSign) <= size;
  }
  for (; j < numbers.size(); ++j) {
    if (!(std::abs(numbers[j]) <= size)) return false;
  }
  return (within[0] & within[1] & within[2] & within[3]) != 0;
}

KUMIKO_KERNEL void add_multiple(std::span<const double> numbers, double factor, double* out) {
  std::size_t j = 0;
  for (; j + kLanes <= numbers.size(); j += kLanes)
    at(out + j).lanes += factor * at(&numbers[j]).lanes;
  for (; j < numbers.size(); ++j) out[j] += factor * numbers[j];
}

KUMIKO_KERNEL double largest(std::span<const double> numbers) {
  Lanes best = Lanes{} - HUGE_VAL;
  for (std::size_t j = 0; j < numbers.size(); j += kLanes) {
    const Lanes next = at(&numbers[j]).lanes;
    best = next > best ? next : best;
  }
  best = -best;
  return -least(best);
}

KUMIKO_KERNEL double exponentiate(std::span<const double> logs, double shift, double* out) {
  Lanes lowest{};
  for (std::size_t j = 0; j < logs.size(); j += kLanes) {
    Lanes x = at(&logs[j]).lanes - shift;
    const Lanes finite = x > -HUGE_VAL ? x : 0;
    lowest = finite < lowest ? finite : lowest;
    take_exponentials(x);
    at(out + j).lanes = x;
  }
  return least(lowest);
}

KUMIKO_KERNEL double multiply(std::span<const double> a, const double* b, double factor,
                              double* out) {
  Lanes sum{};
  for (std::size_t j = 0; j < a.size(); j += kLanes) {
    const Lanes product = at(&a[j]).lanes * at(b + j).lanes * factor;
    at(out + j).lanes = product;
    sum += product;
  }
  return total(sum);
}

KUMIKO_KERNEL void add_products(std::span<const double> a, const double* b, double* out) {
  for (std::size_t j = 0; j < a.size(); j += kLanes)
    at(out + j).lanes += at(&a[j]).lanes * at(b + j).lanes;
}

KUMIKO_KERNEL double scale(std::span<double> numbers, double factor) {
  Lanes lowest = Lanes{} + HUGE_VAL;
  for (std::size_t j = 0; j < numbers.size(); j += kLanes) {
    const Lanes x = at(&numbers[j]).lanes * factor;
    at(&numbers[j]).lanes = x;
    const Lanes positive = x > 0 ? x : HUGE_VAL;
    lowest = positive < lowest ? positive : lowest;
  }
  return least(lowest);
}

KUMIKO_KERNEL void add_up_rows(Rows rows, const double* table, double* out) {
  fold_rows<kMostRegisters>(
      rows, table, 0, out,
      [](Lanes& sum, double number, const double* cells) { sum += number * at(cells).lanes; });
}

KUMIKO_KERNEL void add_up_columns(Rows rows, const double* table, const double* row, double* out) {
  for (std::size_t i = 0; i < rows.column.size(); i += 2) {
    const std::size_t next = std::min(i + 1, rows.column.size() - 1);
    Lanes first{};
    Lanes second{};
    if (rows.column[i] != 0 || rows.column[next] != 0) {
      for (std::size_t j = 0; j < rows.width; j += kLanes) {
        first += at(table + i * rows.stride + j).lanes * at(row + j).lanes;
        second += at(table + next * rows.stride + j).lanes * at(row + j).lanes;
      }
    }
    out[next] = rows.column[next] == 0 ? 0 : total(second);
    out[i] = rows.column[i] == 0 ? 0 : total(first);
  }
}

KUMIKO_KERNEL void add_outer_product(Rows rows, const double* row, double* table) {
  for (const double number : rows.column) {
    if (number != 0) {
      for (std::size_t j = 0; j < rows.width; j += kLanes)
        at(table + j).lanes += number * at(row + j).lanes;
    }
    table += rows.stride;
  }
}

KUMIKO_KERNEL void maximise_rows(Rows rows, const double* table, double* out) {
  fold_rows<kMostRegisters>(rows, table, -HUGE_VAL, out,
                            [](Lanes& best, double number, const double* cells) {
                              const Lanes next = number + at(cells).lanes;
                              best = next > best ? next : best;
                            });
}

KUMIKO_KERNEL void add_up_shares(Rows rows, const double* table, const double* peaks, double* out) {
  std::fill_n(out, rows.width, 0);
  for_each_share(rows, table, peaks, [&](std::size_t, std::size_t j, const Lanes& shares) {
    at(out + j).lanes += shares;
  });
}

KUMIKO_KERNEL void deal_shares(Rows rows, const double* table, const double* peaks,
                               const double* units, double* cells, double* out) {
  std::fill_n(out, rows.column.size(), 0);
  for_each_share(rows, table, peaks, [&](std::size_t i, std::size_t j, const Lanes& shares) {
    const Lanes flows = shares * at(units + j).lanes;
    at(cells + i * rows.stride + j).lanes += flows;
    out[i] += total(flows);
  });
}

}  // namespace kumiko::vectors
