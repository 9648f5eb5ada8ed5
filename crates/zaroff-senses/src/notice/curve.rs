//! A designer's curve.

/// Straight lines between points, and level beyond the first and the last.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Curve(Vec<[f32; 2]>);

impl Curve {
    /// At least one point, with rising inputs.
    pub fn new(points: impl Into<Vec<[f32; 2]>>) -> Self {
        Self(points.into())
    }

    pub(super) fn is_sound(&self) -> bool {
        !self.0.is_empty()
            && self.0.is_sorted_by(|a, b| a[0] < b[0])
            && self.0.as_flattened().iter().all(|number| number.is_finite())
    }

    pub fn points(&self) -> &[[f32; 2]] {
        &self.0
    }

    #[inline]
    pub fn at(&self, input: f32) -> f32 {
        let (first, last) = (self.0[0], self.0[self.0.len() - 1]);
        if input >= last[0] {
            return last[1];
        }
        let next = self.0.partition_point(|point| point[0] <= input);
        let Some(before) = next.checked_sub(1) else { return first[1] };
        let ([from, low], [to, high]) = (self.0[before], self.0[next]);
        low + (high - low) * ((input - from) / (to - from))
    }
}
