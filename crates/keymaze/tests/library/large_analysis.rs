//! Analysis and checks of levels whose states are too many to visit one by one, or to count at all.

use crate::common::level;
use keymaze::frontend::report;
use keymaze::{
    Analysis, Finding, Kind, Level, Limits, Play, Position, Range, ReasonCode, Status, Stop, Verdict,
    analyze, check, replay,
};
use serde_json::{Value, json};

/// Far too little for the million sets of keys that a [`hall`] has.
fn limits() -> Limits {
    Limits::default().with_memory(4 << 20)
}

/// A room with twenty keys, whose doors all stand before the exit. `nook` lies off the room's first row,
/// and `way` is the one tile between the room and the doors.
fn hall(nook: &str, way: char) -> Level {
    let rows = [
        format!("@a.b.c.d.e.f.g.h.i.j.{nook:#<4}"),
        format!("{:#<25}", ".".repeat(21)),
        "k.l.m.n.o.p.q.r.s.t..####".into(),
        format!("{way:#<25}"),
        ".ABCDEFGHIJKLMNOPQRST.$##".into(),
    ];
    json!({"map": rows, "legend": {"!": {"tile": "oneway", "direction": "down"}}})
        .to_string()
        .parse()
        .unwrap()
}

fn expecting(level: &Level, expect: Value) -> Level {
    let mut written = json!(level);
    written["expect"] = expect;
    written.to_string().parse().unwrap()
}

fn uncounted(level: &Level) -> Analysis {
    let analysis = analyze(level, &limits()).unwrap();
    assert!(analysis.limit.is_some());
    analysis
}

#[test]
fn softlocks_are_ruled_out_or_shown_without_a_count() {
    for (nook, way, stuck_at) in [
        ("", '.', None),
        ("%", '+', None),
        ("&", '=', None),
        ("1.1", '.', None),
        ("~~*", '.', None),
        ("%+", '+', Some(Position::new(0, 22))),
        (">", '.', Some(Position::new(0, 21))),
        ("", '!', Some(Position::new(4, 0))),
    ] {
        let level = expecting(&hall(nook, way), json!({"softlocks": 0}));
        let (analysis, shortfalls) = (uncounted(&level), check(&level, &limits()).unwrap());
        assert_eq!(analysis.figures.softlock_free, Some(stuck_at.is_none()), "{nook} {way}");
        assert_eq!(shortfalls.first().map(|it| &it.route), analysis.figures.softlock_route.as_ref());
        let (Some(stuck_at), [shortfall]) = (stuck_at, &shortfalls[..]) else { continue };
        assert_eq!(shortfall.found, Finding::Count(Range { min: 1, max: u64::MAX }));
        let mut play = Play::new(&level);
        assert!(shortfall.route.moves().iter().all(|&next| play.step(next) == Status::Unfinished));
        assert_eq!(play.positions(), [stuck_at], "{nook} {way}");
    }
}

#[test]
fn skips_and_what_is_out_of_reach_need_no_count() {
    let level = hall("z#%", '.');
    let analysis = uncounted(&level);
    let skips = analysis.figures.skips.as_ref().unwrap();
    assert_eq!(skips.iter().map(|skip| skip.tile.kind).collect::<Vec<_>>(), [Kind::Key, Kind::SmallKey]);
    assert!(skips.iter().all(|skip| replay(&level, &skip.route).status == Status::Won));
    assert_eq!(analysis.figures.unreachable, Some(vec![Position::new(0, 23)]));

    let fields = json!(report::Analysis::from(&analysis));
    assert_eq!((&fields["status"], &fields["softlock_free"]), (&json!("limit"), &json!(true)));
    assert_eq!(fields["missing"], json!(["states", "optimal_solutions"]));
    let failures = |expect| check(&expecting(&level, expect), &limits()).map(|found| found.len());
    assert_eq!(
        [json!({}), json!({"skips": 2}), json!({"skips": 0})].map(|it| failures(it).unwrap()),
        [0, 0, 1]
    );
    assert_eq!(failures(json!({"states": 1})).unwrap_err().stop(), Some(Stop::Memory));
}

#[test]
fn an_unsolvable_level_is_reported_without_a_count() {
    // The one small key lies behind its own lock.
    let analysis = analyze(&hall("+%", '+'), &Limits::default()).unwrap();
    assert!(
        matches!(&analysis.verdict, Verdict::Unsolvable(reason) if reason.code() == ReasonCode::ExitUnreachable)
    );
    assert_eq!((analysis.limit, analysis.figures.softlock_free), (Some(Stop::Effort), Some(false)));
    let fields = json!(report::Analysis::from(&analysis));
    assert_eq!(
        (&fields["status"], &fields["missing"]),
        (&json!("unsolvable"), &json!(["states", "softlocks"]))
    );
}

#[test]
fn millions_of_states_are_counted_in_little_memory() {
    let (gems, side) = (10, 60);
    let rows =
        format!("@{:.<59}/{}{:.>60}", ".*".repeat(gems), format!("{}/", ".".repeat(side)).repeat(58), "$");
    let space = analyze(&level(&rows, json!({})), &limits()).unwrap().figures;
    // A gem's cell is reached only with that gem, and the exit only while some gem is left.
    let states = ((side * side - gems) << gems) + (gems << (gems - 1)) - 1;
    assert_eq!(
        (space.states, space.softlocks, space.optimal_solutions_capped),
        (Some(states as u64), Some(0), true)
    );
}
