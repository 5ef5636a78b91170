//! The ways in which a row can differ from its partner.

use waterjug_model::{Cost, Status};
use waterjug_verify::{Finding, Verdict};

/// One way in which a row can change. Regressions come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum ChangeKind {
    #[strum(serialize = "failing verdict")]
    Failing,
    #[strum(serialize = "row gone missing")]
    Missing,
    /// The algorithm now gives up, or no longer applies.
    #[strum(serialize = "newly skipped")]
    NewlySkipped,
    /// One row says that there is a plan, and the other that there is none.
    #[strum(serialize = "opposite answer")]
    OppositeAnswer,
    /// Less is now known to be right.
    #[strum(serialize = "worse verdict")]
    WorseVerdict,
    /// A plan has become a bare cost or a yes, a cost a yes, or any answer a cut-off.
    #[strum(serialize = "weaker answer")]
    WeakerAnswer,
    /// The objective, or the moves if there is none, went up.
    #[strum(serialize = "higher cost")]
    HigherCost,
    /// `expanded` went up by more than the tolerance.
    #[strum(serialize = "more states expanded")]
    MoreExpanded,
    /// More is now known to be right.
    #[strum(serialize = "better verdict")]
    BetterVerdict,
    /// The reverse of a weaker answer.
    #[strum(serialize = "fuller answer")]
    FullerAnswer,
    #[strum(serialize = "lower cost")]
    LowerCost,
    #[strum(serialize = "fewer states expanded")]
    FewerExpanded,
    /// The new row has no partner, and does not fail.
    #[strum(serialize = "new row")]
    Added,
}

impl ChangeKind {
    /// Whether this change makes the comparison fail.
    pub fn is_regression(self) -> bool {
        self <= Self::MoreExpanded
    }
}

/// How much an answer to a solvable puzzle says, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "snake_case")]
enum Form {
    /// Only that a plan exists.
    Yes,
    /// One cost, without its plan.
    Cost,
    /// A plan, whose costs are then all known.
    Plan,
}

impl Form {
    fn from_finding(finding: &Finding) -> Option<Self> {
        if finding.status != Some(Status::Solved) {
            return None;
        }
        // A plan that does not replay has no costs, but it was a plan.
        if matches!(finding.verdict, Verdict::Illegal | Verdict::MissedGoal) {
            return Some(Self::Plan);
        }
        let costs = finding.costs.standard().into_iter().chain([finding.costs.price]);
        Some(match costs.flatten().count() {
            0 => Self::Yes,
            1 => Self::Cost,
            _ => Self::Plan,
        })
    }
}

/// What is compared of a row. It is smaller than a [`Finding`], since millions may be pending.
#[derive(Clone, Copy)]
pub(super) struct RowDigest {
    pub(super) verdict: Verdict,
    pub(super) status: Option<Status>,
    form: Option<Form>,
    objective: Cost,
    cost: Option<u128>,
    expanded: Option<u64>,
}

impl RowDigest {
    pub(super) fn from_finding(finding: &Finding) -> Self {
        let objective = finding.objective.unwrap_or_default();
        Self {
            verdict: finding.verdict,
            status: finding.status,
            form: Form::from_finding(finding),
            objective,
            cost: finding.costs.get(objective),
            expanded: finding.counters.map(|counters| counters.expanded),
        }
    }

    /// Whether the row is an answer with nothing found wrong in it.
    pub(super) fn is_answered(self) -> bool {
        self.verdict.is_unrefuted_answer() && !self.is_cut_off()
    }

    fn is_cut_off(self) -> bool {
        self.status == Some(Status::CutOff)
    }
}

/// A kind of change, and what the row was and is.
type DescribedChange = (ChangeKind, String);

/// Every change from `old` to `new`. A failing verdict is left to the caller, since it counts even
/// where there is no old row. `tolerance` is the rise in `expanded` that is allowed, in percent.
pub(super) fn list_changes(old: RowDigest, new: RowDigest, tolerance: f64) -> Vec<DescribedChange> {
    if new.verdict.is_failure() {
        return Vec::new();
    }
    if let Some(change) = find_opposite_answer(old, new) {
        return vec![change];
    }
    let mut changes = Vec::from_iter(find_verdict_change(old, new));
    changes.extend(find_form_change(old, new));
    // The figures of a wrong or unfinished answer are no standard to be held to.
    // Nor are those of a search for another cost.
    if old.is_answered() && new.is_answered() && old.objective == new.objective {
        changes.extend(find_cost_change(old, new));
        changes.extend(find_work_change(old, new, tolerance));
    }
    changes
}

/// One of two opposite answers is wrong. Unless the new one has passed, it may be that one.
fn find_opposite_answer(old: RowDigest, new: RowDigest) -> Option<DescribedChange> {
    let (before, after) = old.status.zip(new.status)?;
    let is_opposite = old.is_answered() && new.is_answered() && before != after;
    (is_opposite && !new.verdict.is_pass())
        .then(|| (ChangeKind::OppositeAnswer, format!("{before} → {after}")))
}

fn find_verdict_change(old: RowDigest, new: RowDigest) -> Option<DescribedChange> {
    // A cut-off that is true passes, but it says less than a plan or an "impossible".
    if new.is_cut_off() && old.is_answered() {
        return Some((ChangeKind::WeakerAnswer, format!("{} → {}", old.status?, new.status?)));
    }
    if old.is_cut_off() && new.is_answered() && new.verdict.is_pass() {
        return Some((ChangeKind::FullerAnswer, format!("{} → {}", old.status?, new.status?)));
    }
    let gave_up = |digest: RowDigest| digest.status == Some(Status::GaveUp);
    let is_newly_skipped = new.verdict == Verdict::Skipped
        && (old.verdict != Verdict::Skipped || (gave_up(new) && !gave_up(old)));
    let kind = if is_newly_skipped {
        ChangeKind::NewlySkipped
    } else if new.verdict == old.verdict {
        return None;
    } else if new.verdict > old.verdict {
        ChangeKind::WorseVerdict
    } else {
        ChangeKind::BetterVerdict
    };
    Some((kind, format!("{} → {}", old.verdict, new.verdict)))
}

fn find_form_change(old: RowDigest, new: RowDigest) -> Option<DescribedChange> {
    let (before, after) = old.form.zip(new.form).filter(|(before, after)| before != after)?;
    let kind = if after < before { ChangeKind::WeakerAnswer } else { ChangeKind::FullerAnswer };
    Some((kind, format!("{before} → {after}")))
}

fn find_cost_change(old: RowDigest, new: RowDigest) -> Option<DescribedChange> {
    let (before, after) = old.cost.zip(new.cost).filter(|(before, after)| before != after)?;
    let kind = if after > before { ChangeKind::HigherCost } else { ChangeKind::LowerCost };
    Some((kind, format!("{} {before} → {after}", new.objective.name())))
}

fn find_work_change(
    old: RowDigest,
    new: RowDigest,
    allowed_percent: f64,
) -> Option<DescribedChange> {
    let (before, after) = old.expanded.zip(new.expanded)?;
    let kind = if after < before {
        ChangeKind::FewerExpanded
    } else if (after - before) as f64 * 100.0 > before as f64 * allowed_percent {
        ChangeKind::MoreExpanded
    } else {
        return None;
    };
    Some((kind, format!("expanded {before} → {after}")))
}
