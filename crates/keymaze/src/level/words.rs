//! Enums whose values are written as single words.

/// Defines an enum whose values are written as single words. The first is the default.
macro_rules! words {
    ($(#[$about:meta])* $name:ident { $($(#[$meta:meta])* $value:ident = $word:literal,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        #[non_exhaustive]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub enum $name {
            $($(#[$meta])* #[serde(rename = $word)] $value,)+
        }

        impl $name {
            pub(crate) fn word(self) -> &'static str {
                match self { $($name::$value => $word,)+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.pad(self.word())
            }
        }

        impl std::str::FromStr for $name {
            type Err = crate::error::Error;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                crate::level::wording::look_up(word, &[$($word),+], &[$($name::$value),+])
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                crate::level::wording::text(deserializer, &crate::level::wording::one_of(&[$($word),+]), str::parse)
            }
        }
    };
}

pub(crate) use words;
