//! Validating that a program's input covers everything in which its puzzles differ.

use itertools::join;
use waterjug_model::{Avoid, Goal, Jug, Setup};
use waterjug_verify::Case;

use crate::{CheckError, Template, template::Field};

/// Refuses cases that differ in something that none of the templates has a placeholder for.
pub(crate) fn validate_placeholders<'a>(
    templates: impl Iterator<Item = &'a Template>,
    cases: &[Case],
) -> Result<(), CheckError> {
    let used_fields: Vec<Field> = templates.flat_map(Template::fields).collect();
    let jug_counts = || cases.iter().map(|case| case.puzzle.setup().jugs());
    let min_jug_count = jug_counts().min().unwrap_or(0);
    for field in &used_fields {
        if let Field::Capacity(jug) = field
            && jug.index() >= min_jug_count
        {
            return Err(CheckError::NoSuchJug(jug.capacity_name()));
        }
        if let &Field::TargetLevel(jug) = field
            && let Some(case) = cases.iter().find(|case| field.format_value(case, "").is_empty())
        {
            return Err(CheckError::NoTargetLevel { jug, goal: case.puzzle.goal().to_string() });
        }
    }

    // Each part of a puzzle may differ only if one of the fields that carry it is used.
    let require = |what: &str, placeholder: &str, fields: &[Field], differs: &dyn Fn() -> bool| {
        if fields.iter().any(|field| used_fields.contains(field)) || !differs() {
            return Ok(());
        }
        Err(CheckError::MissingPlaceholder {
            what: what.to_owned(),
            placeholder: format!("{{{placeholder}}}"),
        })
    };
    let is_field_varying = |field: Field| is_varying(cases, |case| field.format_value(case, " "));
    let has_levels = used_fields.iter().any(|field| matches!(field, Field::TargetLevel(_)));
    for jug in Jug::first(jug_counts().max().unwrap_or(0)) {
        let (level, placeholder) =
            (Field::TargetLevel(jug), format!("target_{}", jug.capacity_name()));
        require(
            &format!("target for jug {jug}"),
            &placeholder,
            &[level, Field::Target, Field::Goal],
            &|| has_levels && is_field_varying(level),
        )?;
        let capacity = Field::Capacity(jug);
        let what = format!("capacity of jug {jug}");
        require(&what, &jug.capacity_name(), &[capacity, Field::Capacities], &|| {
            is_field_varying(capacity)
        })?;
        require("start", "start", &[Field::Start], &|| is_start_varying(cases, jug))?;
    }
    let list_places = |goal: &Goal| Vec::from_iter(goal.demands().map(|(place, _)| place));
    let list_case_places =
        |case: &Case| Vec::from_iter(case.puzzle.goal().alternatives().iter().map(list_places));
    require("target", "target", &[Field::Target, Field::Goal], &|| {
        !has_levels && is_field_varying(Field::Target)
    })?;
    require("kind of goal", "goal", &[Field::Goal], &|| is_varying(cases, list_case_places))?;
    require("rules", "rules", &[Field::Rules], &|| is_field_varying(Field::Rules))?;
    require("states to avoid", "avoid", &[Field::Avoid, Field::StartBucket], &|| {
        is_avoid_varying(cases)
    })?;
    require("cost to minimise", "minimize", &[Field::Minimize], &|| {
        is_field_varying(Field::Minimize)
    })
}

fn is_varying<T: PartialEq>(cases: &[Case], part: impl Fn(&Case) -> T) -> bool {
    let first = cases.first().map(&part);
    cases.iter().any(|case| Some(part(case)) != first)
}

/// A jug that always starts full has the same start, whatever its capacity.
fn is_start_varying(cases: &[Case], jug: Jug) -> bool {
    let level = |case: &Case| case.puzzle.setup().start().get(jug.index()).copied().unwrap_or(0);
    let is_full =
        |case: &Case| case.puzzle.setup().capacities().get(jug.index()) == Some(&level(case));
    is_varying(cases, level) && !cases.iter().all(is_full)
}

/// A program can have a rule such as "never `0,full`" built in. So the states to avoid differ only
/// if no one list, of plain levels and `full`, gives those of every puzzle.
fn is_avoid_varying(cases: &[Case]) -> bool {
    let setups = || cases.iter().map(|case| case.puzzle.setup());
    // In larger jugs, a level is less likely to be a jug's capacity by chance.
    let largest = setups()
        .max_by_key(|setup| (setup.avoided().len(), setup.capacities().iter().copied().min()));
    let Some(largest) = largest.filter(|setup| !setup.avoided().is_empty()) else { return false };
    let format_level = |(level, capacity): (&u64, &u64)| {
        if level == capacity { "full".to_owned() } else { level.to_string() }
    };
    let with_full = largest
        .avoided()
        .iter()
        .map(|state| join(state.iter().zip(largest.capacities()).map(format_level), " "));
    let plain = largest.avoided().iter().map(|state| join(state, " "));
    let gives_all = |avoid: Avoid| {
        setups().all(|setup| {
            let plain_setup = Setup::classic(setup.capacities())
                .and_then(|plain_setup| plain_setup.avoiding(&avoid));
            plain_setup.is_ok_and(|plain_setup| plain_setup.avoided() == setup.avoided())
        })
    };
    let lists = [join(with_full, "|"), join(plain, "|")];
    !lists.iter().any(|list| list.parse().is_ok_and(gives_all))
}
