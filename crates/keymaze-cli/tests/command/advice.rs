//! What the command adds to the library's advice and remarks.

use crate::common::Folder;

#[test]
fn advice_names_the_flag() {
    let map = |object: &str| {
        format!(
            "<map width='1' height='1' tilewidth='8' tileheight='8'><objectgroup>{object}</objectgroup></map>"
        )
    };
    for (text, advice) in [
        ("3 1\n._M", "as in `--start 2:3`"),
        ("1 5\nS.E.T", "as in `--format maze` or `--format pluto`"),
        (&map(""), "as in `--start 2:3`"),
        (&map("<object type='Bat'/>"), "as in `--mapping FILE`\n"),
    ] {
        let run = Folder::with(&[]).pipe("solve", text);
        assert!(run.status == 2 && run.err.contains(advice), "{}", run.err);
    }
}

#[test]
fn a_split_csv_file_is_remarked_on() {
    let run = Folder::with(&[("two.csv", "0,0,0\n\n0,1\n0,0\n")]).run("judge binary two.csv");
    assert_eq!((run.status, run.out.as_str()), (0, "2\n2\n"));
    assert!(run.err.starts_with("warning: two.csv: a blank line splits"), "{}", run.err);
}

#[test]
fn a_remark_is_made_once_where_digits_may_be_a_title() {
    let run = Folder::with(&[("two.csv", "0,0,0\n\n0,1\n0,0\n")]).run("judge binary two.csv --level 7");
    assert_eq!(run.err.matches("warning:").count(), 1, "{}", run.err);
}
