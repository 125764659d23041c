//! Which files a command replaces, and how.

use crate::common::{Folder, Run};

const MINE: &str = "title = 'mine'\nmap = ['#######', '#@....#', '#....$#', '#######']\n";

#[track_caller]
fn is_refused(run: &Run, words: &[&str]) {
    assert!(run.status == 2 && words.iter().all(|word| run.err.contains(word)), "{}", run.err);
}

#[test]
fn a_generated_level_replaces_another_only_by_force() {
    let folder = Folder::with(&[("g/level-3.toml", MINE)]);
    let generate = |flags: &str| folder.run(&format!("generate --size 6x6 --count 4 -o g {flags}"));
    is_refused(&generate(""), &["level-3.toml", "--force", "--append"]);
    assert_eq!(folder.path("g").read_dir().unwrap().count(), 1);
    assert_eq!(folder.read("g/level-3.toml"), MINE);

    assert_eq!(generate("--force").err, "note: replaced 1 file\n");
    let written = folder.path("g/level-3.toml").metadata().unwrap().modified().unwrap();
    assert_eq!((generate("").status, folder.path("g").read_dir().unwrap().count()), (0, 4));
    assert_eq!(folder.path("g/level-3.toml").metadata().unwrap().modified().unwrap(), written);
}

#[test]
fn edited_tests_and_a_repainted_tileset_are_kept() {
    let format = "extends = 'maze'\nconstraints = { rows = 3, columns = 3 }";
    for (line, edited, missing) in [
        ("generate --tests f.toml -o d", "d/01-smallest.ans", "d/01-smallest.in"),
        ("generate --tests f.toml --kattis -o d", "d/output_validators/grade/run", "d/problem.yaml"),
        ("convert m.toml --to tiled -o a.tmx", "a.tiles.png", "a.tmx"),
    ] {
        let folder = Folder::with(&[("f.toml", format), ("m.toml", MINE)]);
        assert_eq!([folder.run(line).status, folder.run(line).status], [0, 0], "{line}");
        folder.write(edited, "mine");
        std::fs::remove_file(folder.path(missing)).unwrap();
        is_refused(&folder.run(line), &[edited, "--force"]);
        assert!(folder.read(edited) == "mine" && !folder.path(missing).exists(), "{line}");
        assert_eq!(folder.run(&format!("{line} --force")).status, 0);
        assert!(std::fs::read(folder.path(edited)).unwrap() != b"mine" && folder.path(missing).exists());
    }
}

#[test]
fn no_input_is_replaced() {
    let tileset =
        "<tileset><image source='art.png'/><tile id='0' type='start'/><tile id='1' type='exit'/></tileset>";
    let map = "<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'>\
        <tileset firstgid='1' source='things.tsx'/>\
        <layer name='all' width='2' height='1'><data encoding='csv'>1,2</data></layer></map>";
    let files = [
        ("t/level-1.toml", MINE),
        ("f.toml", "extends = 'maze'"),
        ("m.txt", "ST"),
        ("k.toml", "[expect]"),
        ("m.tmx", map),
        ("things.tsx", tileset),
        ("art.png", "painted"),
    ];
    let folder = Folder::with(&files);
    for line in [
        "generate --template t/level-1.toml -o t --force",
        "convert m.txt --to json -o ./m.txt",
        "convert m.txt --to f.toml -o f.toml",
        "mend m.txt --format f.toml -o f.toml",
        "mend m.tmx --mapping k.toml -o k.toml",
        "convert m.tmx --to json -o things.tsx",
        "render m.tmx -o art.png",
        "convert m.txt --to tiled --like m.tmx -o m.tmx",
        "convert m.txt --to tiled --like m.tmx -o things.tsx",
    ] {
        is_refused(&folder.run(line), &["an input"]);
    }
    assert!(files.iter().all(|(name, text)| folder.read(name) == *text));
}

#[test]
fn nothing_is_written_where_one_file_cannot_be() {
    let folder = Folder::with(&[("p/output_validators", "in the way"), ("two.txt", "@$\n\n$@")]);
    folder.write("f.toml", "extends = 'maze'\nconstraints = { rows = 3, columns = 3 }");
    is_refused(&folder.run("generate --tests f.toml --kattis -o p"), &["output_validators"]);
    assert_eq!(folder.path("p/data/secret").read_dir().unwrap().count(), 0);
    is_refused(&folder.run("convert two.txt --to native -o two.toml"), &["one level"]);
    is_refused(&folder.run("convert two.txt --level 1 --to tiled -o one.tmj"), &[".tmx"]);
    is_refused(&folder.run("convert two.txt --to jsonl -o no/two.jsonl"), &["folder does not exist"]);
}

#[test]
fn a_dash_is_standard_output_everywhere() {
    let folder = Folder::with(&[("m.txt", "@#$")]);
    for (line, start) in [
        ("mend m.txt", "version = 1\nmap = '''\n@.$"),
        ("convert m.txt --to map", "@#$"),
        ("convert m.txt --to tiled", "<?xml"),
        ("render m.txt", "<svg"),
        ("generate --size 5x5", "{"),
    ] {
        let run = folder.run(&format!("{line} -o -"));
        assert!(run.status == 0 && run.out.starts_with(start), "{line}\n{}{}", run.out, run.err);
    }
    is_refused(&folder.run("generate --tests pluto -o -"), &["folder"]);
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn convert_says_which_notes_it_drops() {
    let folder = Folder::with(&[("m.toml", "title = 'T'\nmap = '@a$'\nminimize = 'keys'\nmeta.by = 'me'")]);
    let dropped = |format: &str| folder.run(&format!("convert m.toml --to {format}")).err;
    assert!(dropped("map").contains("`meta`, `minimize`, `title`,"));
    assert!(dropped("pluto").contains("`meta`, `title`,"));
    assert!(dropped("tiled").contains("dropped `meta`,"));
    assert_eq!(dropped("json"), "");
    let tmx = folder.run("convert m.toml --to tiled").out;
    assert_eq!(folder.pipe("convert --to json", &tmx).json()[0]["minimize"], "keys");
}

#[cfg(target_os = "linux")]
mod on_linux {
    use super::*;

    fn shell(line: &str) -> Run {
        let folder =
            Folder::with(&[("m.txt", "@$\n"), ("old", "old\n"), ("in", "1 2\nST\n"), ("out", "1\n")]);
        Run::of(&mut folder.shell(&line.replace("WRITE", "keymaze convert m.txt --to map -o")), "")
    }

    #[test]
    fn a_file_keeps_its_mode_and_its_links_and_a_stream_is_written_through() {
        for (line, expected) in [
            ("chmod 640 old; WRITE old; stat -c %a old; cat old", "640\n@$\n"),
            ("chmod 444 old; WRITE old; echo $?; cat old", "2\nold\n"),
            ("ln -s old link; WRITE link; readlink link; cat old", "old\n@$\n"),
            ("ln -s new link; WRITE link; readlink link; cat new", "new\n@$\n"),
            ("{ echo a; WRITE /dev/stdout; echo b; } > log; cat log", "a\n@$\nb\n"),
            ("WRITE /dev/fd/3 3>> old; cat old", "old\n@$\n"),
            ("mkfifo pipe; WRITE pipe & cat pipe; wait; test -p pipe && echo kept", "@$\nkept\n"),
            (
                "chown 7:7 old; was=$(stat -c %u:%g old); WRITE old; test $was = $(stat -c %u:%g old); echo $?",
                "0\n",
            ),
        ] {
            assert_eq!(shell(line).out, expected, "{line}");
        }
    }

    #[test]
    fn a_report_may_lie_in_a_folder_that_cannot_be_written() {
        // The superuser is held to a folder's permissions once it has given up the right to override them.
        let run = shell(
            "as_user() { if [ $EUID = 0 ]; then setpriv --bounding-set=-dac_override \"$@\"; else \"$@\"; fi; }
             mkdir d; cp old d/report; chmod 555 d
             as_user keymaze grade maze in out out d/report; echo $?; cat d/report; chmod 755 d",
        );
        assert_eq!(run.out, "0\n1 answer right\n", "{}", run.err);
    }

    #[test]
    fn an_ignored_interrupt_stays_ignored() {
        let run = shell(
            "trap '' INT; keymaze generate --size 6x6 --count 1000000 -o g & pid=$!
             has_files() { [ $(ls g 2>/dev/null | wc -l) -gt $1 ] || ! kill -0 $pid; }
             until has_files 0; do sleep 0.01; done; kill -INT $pid
             later=$(($(ls g | wc -l) + 3)); until has_files $later; do sleep 0.01; done
             kill -TERM $pid; wait $pid; echo $?; ls -A g | grep -c keymaze",
        );
        assert_eq!(run.out, "143\n0\n", "{}", run.err);
    }
}
