//! The ways of finding hiding places.

/// How hiding places are found.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CoverMethod {
    /// Tries rings of places round the body. The quickest, and the one that needs no surface.
    #[default]
    Grid,
    /// Slides the body's silhouette over a depth map from each threat. It finds small places too.
    Depth,
    /// Works out every hidden place for feet, and also answers with them as polygons. Its range
    /// is at most 50 m.
    Shadow,
    /// Guesses from what the hider itself sees. Its spots are not confirmed, and it weighs only the
    /// walk and its own doubts.
    OwnView,
}

impl CoverMethod {
    /// Every method.
    pub const ALL: &[Self] = &[Self::Grid, Self::Depth, Self::Shadow, Self::OwnView];

    /// The name used in flags and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Depth => "depth",
            Self::Shadow => "shadow",
            Self::OwnView => "own-view",
        }
    }
}
