//! Every registered algorithm, against the reference and against textbook implementations.

mod automatic_choice;
mod batch;
mod enumeration;
mod goals;
mod hill_climbing;
mod oracle;
mod production_rules;
mod properties;
mod search_order;
mod tree_search;
mod tuning;
mod worked_values;
