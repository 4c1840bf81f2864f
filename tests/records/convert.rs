//! The files and flags of `convert`.

use crate::{CLUB, Folder, SERVER, WHOLE_GAME, convert, games, run};

#[test]
fn the_format_comes_from_the_content_and_the_output_from_its_name() {
    let folder = Folder::new();
    let (first, second) = (folder.write("a.ggf", CLUB), folder.write("b.pdn", SERVER));
    let (missing, output) = (folder.path("missing"), folder.path("all.json"));
    run(&["convert", &first, &missing, &second, "-o", &output], "").failed("cannot open");
    assert_eq!(games(folder.read("all.json")), [games(CLUB), games(SERVER)].concat());
    assert_eq!(run(&["convert", &first], "").status, 2);
}

#[test]
fn no_file_is_lost_to_a_slip() {
    let folder = Folder::new();
    let (club, missing) = (folder.write("club.pdn", CLUB), folder.path("missing"));
    run(&["convert", &club, "-o", &club], "").failed("is also an input");
    run(&["convert", &missing, "-o", &club], "").failed("cannot open");
    assert_eq!(folder.read("club.pdn"), CLUB);
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 1);
}

#[test]
fn positions_are_picked_from_each_game() {
    let ggf = convert(WHOLE_GAME, "ggf").ok();
    let pick =
        |flags: &[&str]| run(&[&["convert", "-", "--to", "positions"], flags].concat(), &ggf).ok();
    let all = pick(&[]);
    let all: Vec<_> = all.split_inclusive('\n').collect();
    assert_eq!(all.len(), 62);
    assert_eq!(pick(&["--positions", "first"]), all[0]);
    assert_eq!(pick(&["--positions", "last"]), all[61]);
    assert_eq!(pick(&["--empties", "20"]), all[40]);
}

#[test]
fn what_cannot_be_done_is_named() {
    convert(CLUB, "ggf").failed("-, line 1: GGF holds only Othello games");
    convert(b"PK\x03\x04\x14\x00\x00\x00\x08\x00", "pdn").failed("unpack an archive first");
    convert("Dear all,\n".repeat(30), "pdn").failed("no game or position in a known format");
    convert("{\"moves\":[\"f5\",}\n", "pdn").failed("line 1: bad JSON at column 16");
    assert_eq!(convert("", "pdn").err, "note: -: it is empty\n");
    let comment = format!("[GameType \"20\"] 32-28 {{{}}}", "long ".repeat(300_000));
    convert(comment, "pdn").failed("the limit of 1 MiB");
}

#[test]
fn a_file_may_be_one_long_line() {
    let line = SERVER.replace('\n', " ").repeat(4000);
    assert!(line.len() > 1 << 20);
    assert_eq!(convert(line, "transcript").ok(), "f5d6c3d3c4\nc2b2\n".repeat(4000));
}
