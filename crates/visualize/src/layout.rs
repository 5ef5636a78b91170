//! The position of each state on a grid, for both the SVG picture and the page.

use std::collections::BTreeSet;

use waterjug::StateGraph;
use waterjug_model::{Rules, Setup};

/// What a state's column and row stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Projection {
    /// The levels of A and B.
    Lattice,
    /// The levels of B and C, which determine that of A if the only move is to pour.
    Triangle,
    /// The row is the distance from the start.
    Layers,
}

impl Projection {
    pub(crate) fn for_setup(setup: &Setup) -> Self {
        match setup.jugs() {
            2 => Self::Lattice,
            3 if setup.rules() == Rules::POUR_ONLY => Self::Triangle,
            _ => Self::Layers,
        }
    }

    /// The indices of the jugs whose levels give the column and the row.
    pub(crate) fn get_axis_jugs(self) -> Option<[usize; 2]> {
        match self {
            Self::Lattice => Some([0, 1]),
            Self::Triangle => Some([1, 2]),
            Self::Layers => None,
        }
    }
}

/// The distinct levels of the jug at `jug_index` in `states`, in ascending order.
pub(crate) fn list_levels<'a>(
    states: impl Iterator<Item = &'a [u64]>,
    jug_index: usize,
) -> Vec<u64> {
    Vec::from_iter(states.map(|state| state[jug_index]).collect::<BTreeSet<_>>())
}

pub(crate) struct Layout {
    /// Each state's column and row, from the top left. A centred layer may have half columns.
    pub(crate) positions: Vec<(f64, usize)>,
    /// The numbers of columns and rows.
    pub(crate) grid_size: [usize; 2],
}

impl Layout {
    /// Positions the states of `graph`, and after them any `unreachable` ones, which have no layer.
    pub(crate) fn new(
        graph: &StateGraph,
        projection: Projection,
        unreachable: &[Vec<u64>],
    ) -> Self {
        let states: Vec<_> = graph.states().chain(unreachable.iter().map(Vec::as_slice)).collect();
        match projection.get_axis_jugs() {
            Some([column_jug, row_jug]) => Self::from_levels(&states, column_jug, row_jug),
            None => Self::from_distances(graph),
        }
    }

    /// Only the levels that occur get a column or a row.
    fn from_levels(states: &[&[u64]], column_jug: usize, row_jug: usize) -> Self {
        let [columns, rows] =
            [column_jug, row_jug].map(|jug| list_levels(states.iter().copied(), jug));
        let positions = states.iter().map(|state| {
            let column = columns.partition_point(|&level| level < state[column_jug]);
            (column as f64, rows.len() - rows.partition_point(|&level| level <= state[row_jug]))
        });
        Self { positions: positions.collect(), grid_size: [columns.len(), rows.len()] }
    }

    /// States are in breadth-first order, which keeps children near their parents.
    fn from_distances(graph: &StateGraph) -> Self {
        let distances: Vec<u32> =
            (0..graph.states().len()).map(|state| graph.get_depth(state)).collect();
        let widths: Vec<usize> = distances.chunk_by(|a, b| a == b).map(<[u32]>::len).collect();
        let max_width = widths.iter().copied().max().unwrap_or(1);
        let mut positions = Vec::new();
        for (row, &width) in widths.iter().enumerate() {
            let indent = (max_width - width) as f64 / 2.0;
            positions.extend((0..width).map(|column| (indent + column as f64, row)));
        }
        Self { positions, grid_size: [max_width, widths.len()] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lay_out(capacities: &[u64]) -> Layout {
        let setup = Setup::classic(capacities).unwrap();
        Layout::new(&waterjug::graph(&setup).unwrap(), Projection::for_setup(&setup), &[])
    }

    #[test]
    fn lattice_omits_levels_that_do_not_occur() {
        let layout = lay_out(&[40, 30]);
        assert_eq!(layout.grid_size, [5, 4]);
        assert_eq!(layout.positions[..3], [(0.0, 3), (4.0, 3), (0.0, 0)]);
    }

    #[test]
    fn layers_are_centered() {
        let layout = lay_out(&[1, 1, 1]);
        assert_eq!(layout.grid_size, [3, 4]);
        assert_eq!(layout.positions[..4], [(1.0, 0), (0.0, 1), (1.0, 1), (2.0, 1)]);
    }
}
