//! An option that has no effect says so on stderr.

use crate::{TestDirectory, assert_contains};

#[test]
fn option_is_noted_only_where_it_has_no_effect() {
    let directory = TestDirectory::new();
    for (command, option, option_that_uses_it) in [
        ("sweep --max 2 --no-report --overwrite", "--overwrite", "--out run"),
        ("graph 4 3 --minimize water", "--minimize", "--target 2"),
    ] {
        let output = directory.run(command);
        assert_eq!(output.code, Some(0), "{output:?}");
        assert_contains(&output.stderr, &format!("{option} has no effect"));
        let output = directory.run(&format!("{command} {option_that_uses_it}"));
        assert!(output.code == Some(0) && !output.stderr.contains("no effect"), "{output:?}");
    }
}
