//! Which moves change a state, and the usual order in which they are tried.

use std::ops::ControlFlow::{self, Continue};

use waterjug_model::{Jug, Move, Rules, Step};

/// The value of `JUGS` for a number of jugs that is known only at run time.
pub(crate) const ANY_NUMBER: usize = 0;

/// Calls `visit` with each step that changes `levels`, until it breaks: fills, empties, then
/// pours, each in jug order. `JUGS` is either the length of `levels` or [`ANY_NUMBER`].
#[inline(always)]
pub(super) fn for_each_step<const JUGS: usize, B>(
    rules: Rules,
    capacities: &[u64],
    levels: &[u64],
    mut visit: impl FnMut(Step) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let jug_count = levels.len();
    let get_level = |jug: Jug| levels[jug.index()];
    let get_room = |jug: Jug| capacities[jug.index()] - get_level(jug);
    let not_empty = JugFilter::<JUGS, _>::new(jug_count, |jug| get_level(jug) > 0);
    let not_full =
        JugFilter::<JUGS, _>::new(jug_count, |jug| get_level(jug) != capacities[jug.index()]);

    if rules.fill() {
        not_full.for_each(
            None,
            #[inline(always)]
            |jug| visit(Step { action: Move::Fill(jug), amount: get_room(jug) }),
        )?;
    }
    if rules.empty() {
        not_empty.for_each(
            None,
            #[inline(always)]
            |jug| visit(Step { action: Move::Empty(jug), amount: get_level(jug) }),
        )?;
    }
    if rules.pour() {
        not_empty.for_each(
            None,
            #[inline(always)]
            |from| {
                not_full.for_each(
                    Some(from),
                    #[inline(always)]
                    |to| {
                        let amount = get_level(from).min(get_room(to));
                        visit(Step { action: Move::Pour(from, to), amount })
                    },
                )
            },
        )?;
    }
    Continue(())
}

/// The jugs that pass a test.
#[derive(Clone, Copy)]
struct JugFilter<const JUGS: usize, Test> {
    is_member: Test,
    /// A bit for each member. Only a loop over any number of jugs reads these.
    bits: u16,
}

impl<const JUGS: usize, Test: Fn(Jug) -> bool> JugFilter<JUGS, Test> {
    #[inline(always)]
    fn new(jug_count: usize, is_member: Test) -> Self {
        let mut bits = 0;
        for jug in Jug::first(jug_count) {
            bits |= u16::from(is_member(jug)) << jug.index();
        }
        Self { is_member, bits }
    }

    #[inline(always)]
    fn for_each<B>(
        &self,
        except: Option<Jug>,
        mut visit: impl FnMut(Jug) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if JUGS == ANY_NUMBER {
            // Iterating over the bits avoids an unpredictable branch for each jug.
            let mut remaining = self.bits & !except.map_or(0, |jug| 1 << jug.index());
            while remaining != 0 {
                visit(Jug::at(remaining.trailing_zeros() as usize))?;
                remaining &= remaining - 1;
            }
            return Continue(());
        }
        // The compiler will not unroll a loop with so large a body, so it is written out.
        let includes =
            |jug: Jug| jug.index() < JUGS && Some(jug) != except && (self.is_member)(jug);
        if includes(Jug::at(0)) {
            visit(Jug::at(0))?;
        }
        if includes(Jug::at(1)) {
            visit(Jug::at(1))?;
        }
        if includes(Jug::at(2)) {
            visit(Jug::at(2))?;
        }
        if includes(Jug::at(3)) {
            visit(Jug::at(3))?;
        }
        Continue(())
    }
}

/// Σ level × weight, with wrapping arithmetic. A packed state, a rank and a hash are all such sums.
#[inline(always)]
pub(super) fn compute_weighted_sum(
    levels: impl Iterator<Item = u64>,
    get_weight: impl Fn(usize) -> u64,
) -> u64 {
    let mut sum: u64 = 0;
    for (jug, level) in levels.enumerate() {
        sum = sum.wrapping_add(level.wrapping_mul(get_weight(jug)));
    }
    sum
}

/// The weighted sum of the levels after `step`, given the `sum` before it.
#[inline(always)]
pub(super) fn update_weighted_sum(sum: u64, step: Step, get_weight: impl Fn(usize) -> u64) -> u64 {
    let per_unit = match step.action {
        Move::Fill(jug) => get_weight(jug.index()),
        Move::Empty(jug) => get_weight(jug.index()).wrapping_neg(),
        Move::Pour(from, to) => get_weight(to.index()).wrapping_sub(get_weight(from.index())),
    };
    sum.wrapping_add(step.amount.wrapping_mul(per_unit))
}
