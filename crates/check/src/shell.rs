//! Writing arguments so that a shell passes them on unchanged.

/// PowerShell takes each of these as a single quote.
const POWERSHELL_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];

/// `arguments` as they must be typed in this system's usual shell: PowerShell on Windows, and a
/// POSIX shell elsewhere.
pub fn format_arguments(arguments: &[String]) -> String {
    if cfg!(windows) { format_for_powershell(arguments) } else { format_for_posix(arguments) }
}

fn format_for_posix(arguments: &[String]) -> String {
    join_quoted(arguments, "-_./:,=", |word| {
        shlex::Quoter::new()
            .allow_nul(true)
            .quote(word)
            .expect("only a nul is refused")
            .into_owned()
    })
}

/// PowerShell 5.1 drops an empty argument and strips inner double quotes, and version 7.3 does
/// neither. After `--%`, every version passes the rest of the line to the program as it is.
fn format_for_powershell(arguments: &[String]) -> String {
    let is_mangled = |word: &String| word.is_empty() || word.contains('"') || word.ends_with('\\');
    if arguments.iter().any(is_mangled) {
        return format!("--% {}", join_quoted(arguments, "-_./:,=", quote_for_windows));
    }
    // Unquoted, a comma makes an array, and a dot or a colon splits an argument such as -a.b.
    join_quoted(arguments, "-_/=", |word| {
        let count = |c: char| if POWERSHELL_QUOTES.contains(&c) { 2 } else { 1 };
        let text: String = word.chars().flat_map(|c| std::iter::repeat_n(c, count(c))).collect();
        format!("'{text}'")
    })
}

/// Quotes `word` for the C runtime's parser of command lines, to which backslashes are special
/// only before a double quote.
fn quote_for_windows(word: &str) -> String {
    let double_last_backslashes =
        |part: &str| part.to_owned() + &part[part.trim_end_matches('\\').len()..];
    let parts: Vec<String> = word.split('"').map(double_last_backslashes).collect();
    format!("\"{}\"", parts.join("\\\""))
}

/// Applies `quote` to each argument that has more than letters, digits and `plain_characters`.
fn join_quoted(arguments: &[String], plain_characters: &str, quote: fn(&str) -> String) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || plain_characters.contains(c);
    let format_word = |word: &String| {
        if !word.is_empty() && word.chars().all(is_plain) { word.clone() } else { quote(word) }
    };
    arguments.iter().map(format_word).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quote_cannot_end_an_argument() {
        let arguments = ["5,3", "can't’ $(x)"].map(String::from);
        assert_eq!(shlex::split(&format_for_posix(&arguments)).unwrap(), arguments);
        assert_eq!(format_for_powershell(&arguments), "'5,3' 'can''t’’ $(x)'");
    }

    #[test]
    fn powershell_keeps_empty_arguments_and_double_quotes() {
        let arguments = ["--call", r#"f("a\", b)"#, "", r"c:\d\"].map(String::from);
        assert_eq!(format_for_powershell(&arguments), r#"--% --call "f(\"a\\\", b)" "" "c:\d\\""#);
    }
}
