//! Levels written as Tiled maps read back as they were.

#![cfg(all(feature = "editors", feature = "images"))]

use keymaze::{Level, Limits, TiledMap};
use serde_json::json;

use crate::common::random::Random;

#[test]
fn any_level_reads_back_with_no_mapping() {
    for seed in 0..24 {
        let mut written = Random::new(seed).level_of_any_version(2 + seed % 4);
        written["title"] = json!("<Tom & \"Jerry\">");
        written["expect"] = json!({"moves": {"min": 3}, "softlocks": 0, "skips": {"max": 2}});
        let level: Level = written.to_string().parse().unwrap();
        let map = TiledMap::new(&level, Some("tiles.png"), &Limits::default()).unwrap();
        assert_eq!(map.tmx.parse::<Level>().unwrap(), level, "{written}");
        assert!(map.picture.unwrap().starts_with(b"\x89PNG"));
    }
}
