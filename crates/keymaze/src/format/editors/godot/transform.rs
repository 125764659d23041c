//! Where each node lies, in pixels. Only offsets are followed: what lies under a node that is turned or scaled has
//! no exact place.

use super::tree::{Node, Tree};
use super::variant::Variant;
use crate::error::Error;
use crate::format::editors::scene::{Point, Turn};

/// Types that pass on no transform: their children start from the origin again.
const UNPLACED: [&str; 12] = [
    "Node",
    "AnimationPlayer",
    "AnimationTree",
    "AudioStreamPlayer",
    "HTTPRequest",
    "Spatial",
    "SubViewport",
    "Timer",
    "Tween",
    "Viewport",
    "Window",
    "WorldEnvironment",
];

/// Types that have an offset of their own, and take none from their parent.
const CANVASES: [&str; 2] = ["CanvasLayer", "ParallaxBackground"];

/// Godot keeps angles and scales to about six digits.
const TOLERANCE: f64 = 1e-4;

/// Why a place is not exact: what a node has, and that node.
#[derive(Clone, Copy)]
pub(super) struct Distortion<'a>(&'static str, &'a Node);

impl Distortion<'_> {
    /// The refusal of `what`, which lies under it.
    pub fn refusal(self, what: &str) -> Error {
        let Distortion(property, node) = self;
        Error::unsupported(format!(
            "{what} cannot be placed exactly: the node `{}` has {property}",
            node.name
        ))
        .with_help("reset that in Godot, or map what lies under it to \"ignore\"")
    }
}

/// The place of a node.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub at: Point,
    /// That of a node above it.
    pub distortion: Option<Distortion<'a>>,
}

/// Whether it has a position at all.
pub(super) fn is_placed(node: &Node) -> bool {
    !UNPLACED.contains(&node.r#type.as_str()) && !node.r#type.ends_with("3D")
}

/// For each node of the tree.
pub(super) fn places(tree: &Tree) -> Vec<Place<'_>> {
    let mut places: Vec<Place<'_>> = Vec::new();
    for node in &tree.nodes {
        let follows_parent = is_placed(node)
            && !CANVASES.contains(&node.r#type.as_str())
            && node.get("top_level") != Some(&Variant::Bool(true));
        let (from, distortion) = match node.parent.filter(|_| follows_parent) {
            Some(parent) => (places[parent].at, distortion_under(&tree.nodes[parent], places[parent])),
            None => ([0.0; 2], None),
        };
        let offset = offset(node);
        let distortion = distortion.or(has_anchors(node).then_some(Distortion("anchors", node)));
        places.push(Place { at: [from[0] + offset[0], from[1] + offset[1]], distortion });
    }
    places
}

/// Why what lies under a node, at this place, has no exact place.
pub(super) fn distortion_under<'a>(node: &'a Node, place: Place<'a>) -> Option<Distortion<'a>> {
    let differs = |number: f64, usual: f64| (number - usual).abs() > TOLERANCE;
    let is_set = |name| node.number(name).is_some_and(|number| differs(number, 0.0));
    let matrix = node.get("transform").filter(|_| is_placed(node)).map_or(&[][..], Variant::items);
    let property = if ["rotation", "rotation_degrees", "rect_rotation"].into_iter().any(is_set) {
        Some("a rotation")
    } else if scale(node).iter().any(|&factor| differs(factor, 1.0)) {
        Some("a scale")
    } else if is_set("skew") {
        Some("a skew")
    } else if matrix.iter().filter_map(Variant::number).zip([1.0, 0.0, 0.0, 1.0]).any(|(a, b)| differs(a, b))
    {
        Some("a rotation or a scale in its transform")
    } else {
        None
    };
    place.distortion.or(property.map(|property| Distortion(property, node)))
}

fn offset(node: &Node) -> Point {
    let point = |name| node.get(name)?.point();
    let side = |names: [&str; 2]| names.into_iter().find_map(|name| node.number(name)).unwrap_or(0.0);
    let of_transform = || match node.get("transform")?.items() {
        [_, _, _, _, x, y] => Some([x.number()?, y.number()?]),
        _ => None,
    };
    match CANVASES.contains(&node.r#type.as_str()) {
        true => point("offset").or_else(of_transform).unwrap_or_default(),
        // A `Control` has its sides in place of a position.
        false => point("position")
            .or_else(of_transform)
            .unwrap_or_else(|| [side(["offset_left", "margin_left"]), side(["offset_top", "margin_top"])]),
    }
}

/// Whether it is a `Control` whose place depends on the size of the window.
fn has_anchors(node: &Node) -> bool {
    ["anchor_left", "anchor_top"].into_iter().any(|name| node.number(name).is_some_and(|share| share != 0.0))
}

pub(super) fn scale(node: &Node) -> Point {
    ["scale", "rect_scale"].into_iter().find_map(|name| node.get(name)?.point()).unwrap_or([1.0; 2])
}

/// How the node itself is flipped and rotated.
pub(super) fn turn(node: &Node) -> Turn {
    let degrees = node.number("rotation").map(f64::to_degrees).or(node.number("rotation_degrees"));
    let [horizontal, vertical] = scale(node).map(|factor| factor < 0.0);
    Turn { diagonal: false, horizontal, vertical, degrees: (degrees.unwrap_or(0.0) * 100.0).round() / 100.0 }
}
