//! Where an object lies, and what shape it has.

use super::projection::Projection;
use super::tileset::Placement;
use super::written::Object;
use crate::error::Error;
use crate::format::editors::scene::{Area, Outline, Point};
use crate::format::input::values::Number;

/// An object with its template, which gives whatever it leaves out.
pub(super) struct Instance<'a> {
    pub own: &'a Object,
    pub base: &'a Object,
    /// That of its tile, if it is one.
    pub placement: Option<Placement>,
}

impl Instance<'_> {
    pub fn degrees(&self) -> f64 {
        self.own.rotation.or(self.base.rotation).unwrap_or_default().0
    }

    /// Its shape and the area around that, in cells. `layer` and `offset` are its layer's name and offset.
    pub fn shape(
        &self,
        projection: Projection,
        layer: &str,
        offset: Point,
    ) -> Result<(Outline, Area), Error> {
        let (own, base, degrees) = (self.own, self.base, self.degrees());
        let Placement { size: tile_size, anchor } = self.placement.unwrap_or_default();
        let length = |Number(given), of_tile| if given > 0.0 { given } else { of_tile };
        let size = [
            length(own.width.or(base.width).unwrap_or_default(), tile_size[0]),
            length(own.height.or(base.height).unwrap_or_default(), tile_size[1]),
        ];
        let position = projection.in_cells([own.x.0, own.y.0]);
        let placed = |[x, y]: Point| [x + position[0] + offset[0], y + position[1] + offset[1]];
        if projection.is_isometric && self.placement.is_some() {
            return Ok((
                Outline::Box,
                Area { corner: placed(projection.foot(size, anchor)), size: [0.0; 2] },
            ));
        }
        if projection.is_isometric && degrees != 0.0 {
            let message = format!(
                "a shape on the layer `{layer}` is rotated, which on an isometric map leaves the grid"
            );
            return Err(Error::unsupported(message).with_help("draw it without rotating it"));
        }

        // An object turns about its own position.
        let (sin, cos) = degrees.to_radians().sin_cos();
        let turned = |[x, y]: Point| projection.in_cells([x * cos - y * sin, x * sin + y * cos]);
        let in_cells = |point: Point| placed(turned(point));
        let of_box = |[x, y]: Point| in_cells([(x - anchor[0]) * size[0], (y - anchor[1]) * size[1]]);
        let polygon = own.polygon.as_ref().or(base.polygon.as_ref());
        let polyline = own.polyline.as_ref().or(base.polyline.as_ref());
        let corners: Vec<Point> = match polygon.or(polyline) {
            Some(corners) if corners.is_empty() => {
                let message = format!("a polygon or polyline on the layer `{layer}` has no corners");
                return Err(Error::new(message).with_help("draw it again, or delete it"));
            }
            Some(corners) => corners.iter().map(|corner| in_cells([corner.x.0, corner.y.0])).collect(),
            None => [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(of_box).into(),
        };
        let area = Area::around(&corners);
        let outline = if own.ellipse || base.ellipse {
            Outline::Ellipse([of_box([0.5; 2]), turned([size[0] / 2.0, 0.0]), turned([0.0, size[1] / 2.0])])
        } else if polyline.is_some() {
            Outline::Other("polyline")
        } else if own.capsule || base.capsule {
            Outline::Other("capsule")
        } else if polygon.is_some() || degrees % 90.0 != 0.0 {
            Outline::Polygon(corners)
        } else {
            Outline::Box
        };
        Ok((outline, area))
    }
}
