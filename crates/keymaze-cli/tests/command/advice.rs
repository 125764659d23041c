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
        ("@.X", "as in `--tile 'X=exit'` or `--exit 4:5`"),
        (&map(""), "as in `--start 2:3`"),
        (&map("<object type='Bat'/>"), "as in `--mapping FILE`\n"),
    ] {
        let run = Folder::with(&[]).pipe("solve", text);
        assert!(run.status == 2 && run.err.contains(advice), "{}", run.err);
    }
}
