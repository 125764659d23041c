//! Enums whose values are written as single words.

/// Defines an enum whose values are written as single words. The first is the default.
macro_rules! words {
    ($(#[$about:meta])* $name:ident { $($(#[$meta:meta])* $value:ident = $word:literal,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub enum $name {
            $($(#[$meta])* #[serde(rename = $word)] $value,)+
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.pad(match self { $($name::$value => $word,)+ })
            }
        }

        impl std::str::FromStr for $name {
            type Err = crate::error::Error;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                match word {
                    $($word => Ok($name::$value),)+
                    _ => Err(Self::Err::new(format!("expected one of {}; found `{word}`", [$($word),+].join(", ")))),
                }
            }
        }
    };
}

pub(crate) use words;
