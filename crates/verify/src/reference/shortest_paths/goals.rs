//! Finding the nearest goal among the settled states, and settling more until there is one.

use waterjug_model::{Cost, Goal, Place};

use super::{AmountTable, Graph, ShortestPaths, rules};
use crate::reference::states::ABSENT;

#[expect(clippy::cast_possible_truncation, reason = "a graph has fewer than 2^32 states")]
impl ShortestPaths {
    /// The position in `settled` of a nearest goal, if `stage` of the graph settles one.
    #[inline]
    pub(super) fn find_goal_position(
        &mut self,
        graph: &mut Graph,
        goal: &Goal,
        stage: usize,
    ) -> Option<usize> {
        match *goal {
            Goal::Amount(place, amount) if let Some(table) = self.select_amount_table(place) => {
                self.look_up_amount(graph, table, amount, stage)
            }
            Goal::State(ref levels) => self.look_up_state(graph, levels, stage),
            // A loop of its own keeps the test of the goal's kind out of the usual scan.
            Goal::Amount(place, amount) => {
                self.scan_for_goal(graph, stage, |levels| rules::has_amount(place, amount, levels))
            }
            _ => self.scan_for_goal(graph, stage, |levels| rules::meets_goal(goal, levels)),
        }
    }

    fn look_up_state(&mut self, graph: &mut Graph, levels: &[u64], stage: usize) -> Option<usize> {
        loop {
            self.positions.resize(graph.states.len(), ABSENT);
            for position in self.positioned_count..self.settled.len() {
                self.positions[self.settled[position] as usize] = position as u32;
            }
            self.positioned_count = self.settled.len();
            let position = graph.states.find(levels).map_or(ABSENT, |index| self.positions[index]);
            if position != ABSENT {
                return Some(position as usize)
                    .filter(|&position| position < self.count_settled(stage));
            }
            self.settle_more(graph, stage);
            if self.settled.len() == self.positioned_count {
                return None;
            }
        }
    }

    /// The index of the table for `place`. The first goal uses none, as it may be the only one.
    fn select_amount_table(&mut self, place: Place) -> Option<usize> {
        let index = self.amount_tables.iter().position(|table| table.0 == place);
        if index.is_none() {
            self.amount_tables.push((place, None));
        }
        index
    }

    fn look_up_amount(
        &mut self,
        graph: &mut Graph,
        table_index: usize,
        amount: u64,
        stage: usize,
    ) -> Option<usize> {
        loop {
            let (place, table) = &mut self.amount_tables[table_index];
            let table = table.get_or_insert_with(|| AmountTable::new(*place, &graph.setup));
            let get_distance =
                |position: u32| self.distances[self.settled[position as usize] as usize];
            for position in table.scanned_count as u32..self.settled.len() as u32 {
                let levels = graph.states.get(self.settled[position as usize] as usize);
                rules::for_each_amount(
                    *place,
                    levels,
                    #[inline(always)]
                    |amount| {
                        let nearest = table.get_or_insert(amount, position);
                        if self.cost == Cost::Moves
                            && get_distance(position) < get_distance(*nearest)
                        {
                            *nearest = position;
                        }
                    },
                );
            }
            table.scanned_count = self.settled.len();
            if let Some(position) = table.get(amount) {
                return Some(position as usize)
                    .filter(|&position| position < self.count_settled(stage));
            }
            let scanned_count = table.scanned_count;
            self.settle_more(graph, stage);
            if self.settled.len() == scanned_count {
                return None;
            }
        }
    }

    fn scan_for_goal(
        &mut self,
        graph: &mut Graph,
        stage: usize,
        is_goal: impl Fn(&[u64]) -> bool,
    ) -> Option<usize> {
        let mut scanned_count = 0;
        loop {
            let positions = scanned_count..self.count_settled(stage);
            scanned_count = positions.end;
            let get_index = |position: &usize| self.settled[*position] as usize;
            let get_levels = |position: &usize| graph.states.get(get_index(position));
            let goals = positions.filter(|position| is_goal(get_levels(position)));
            let nearest = goals.min_by_key(|position| self.distances[get_index(position)]);
            if nearest.is_some() {
                return nearest;
            }
            self.settle_more(graph, stage);
            if self.count_settled(stage) == scanned_count {
                return None;
            }
        }
    }
}
