//! The Reingold–Tilford tree layout: each subtree is laid out separately, siblings are moved as
//! close as their contours allow, and a parent is centred over them.

/// The leftmost and rightmost node at each depth of a subtree, measured from its root.
type Contour = Vec<(f64, f64)>;

/// Each node's column, from 0, given each node's children. A node is one column wide, and comes
/// after its parent. The trees of the `roots` stand side by side.
pub(crate) fn compute_columns(roots: &[usize], children: &[Vec<usize>]) -> Vec<f64> {
    // From the leaves up, compute each node's offset from its parent.
    let mut offsets = vec![0.0; children.len()];
    let mut contours = vec![Contour::new(); children.len()];
    for node in (0..children.len()).rev() {
        let mut descendants = Contour::new();
        for &child in &children[node] {
            offsets[child] = append_subtree(&mut descendants, std::mem::take(&mut contours[child]));
        }
        let middle = children[node].last().map_or(0.0, |&last| offsets[last] / 2.0);
        for &child in &children[node] {
            offsets[child] -= middle;
        }
        contours[node].push((0.0, 0.0));
        contours[node]
            .extend(descendants.iter().map(|(left, right)| (left - middle, right - middle)));
    }

    let mut columns = vec![0.0; children.len()];
    let mut first_free_column = 0.0;
    for &root in roots {
        let extend = |(min, max), &(left, right): &(f64, f64)| (left.min(min), right.max(max));
        let (left, right) = contours[root].iter().fold((0.0, 0.0), extend);
        columns[root] = first_free_column - left;
        first_free_column = columns[root] + right + 1.5;
    }
    for (node, children) in children.iter().enumerate() {
        for &child in children {
            columns[child] = columns[node] + offsets[child];
        }
    }
    columns
}

/// Puts a subtree to the right of those in `row`, and returns the offset of its root.
fn append_subtree(row: &mut Contour, subtree: Contour) -> f64 {
    let clearances = row.iter().zip(&subtree).map(|((_, right), (left, _))| right + 1.0 - left);
    let offset = clearances.fold(0.0, f64::max);
    for (depth, (left, right)) in subtree.into_iter().enumerate() {
        match row.get_mut(depth) {
            Some(extent) => extent.1 = right + offset,
            None => row.push((left + offset, right + offset)),
        }
    }
    offset
}

#[cfg(test)]
mod tests {
    #[test]
    fn subtrees_are_adjacent_without_overlap() {
        // The root has three children, of which the first and the last have three each.
        let mut children = vec![vec![1, 2, 3], vec![4, 5, 6], vec![], vec![7, 8, 9]];
        children.resize(10, vec![]);
        let columns = super::compute_columns(&[0], &children);
        assert_eq!(columns, [2.5, 1.0, 2.0, 4.0, 0.0, 1.0, 2.0, 3.0, 4.0, 5.0]);
    }
}
