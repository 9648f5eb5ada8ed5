use glam::Vec3;

/// An axis-aligned box, faces included.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    /// Holds nothing, and leaves any box unchanged in a union.
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };
    /// Holds every place that a scene accepts.
    pub const EVERYWHERE: Self = Self { min: Vec3::splat(-1e18), max: Vec3::splat(1e18) };

    #[inline]
    pub fn new(min: Vec3, max: Vec3) -> Self {
        Self { min, max }
    }

    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::including)
    }

    #[inline]
    pub fn including(self, point: Vec3) -> Self {
        Self::new(self.min.min(point), self.max.max(point))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    #[inline]
    pub fn grown(self, by: f32) -> Self {
        Self::new(self.min - by, self.max + by)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        !self.min.cmple(self.max).all()
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline]
    pub fn contains(self, point: Vec3) -> bool {
        (self.min.cmple(point) & point.cmple(self.max)).all()
    }

    #[inline]
    pub fn centre(self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// The largest coordinate in the box, by magnitude, which sets the size of an `f32` step there.
    #[inline]
    pub fn magnitude(self) -> f32 {
        self.min.abs().max(self.max.abs()).max_element()
    }

    /// The square of the distance to the nearest point of the box.
    #[inline]
    pub fn distance_squared(self, point: Vec3) -> f32 {
        (self.min - point).max(point - self.max).max(Vec3::ZERO).length_squared()
    }
}
