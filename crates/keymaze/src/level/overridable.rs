//! Tables in which each field may be left out, and in which a later table overrides an earlier one.

/// Defines such a table. Each field is an `Option` of the type given.
macro_rules! overridable {
    ($(#[$about:meta])* $name:ident { $($(#[$meta:meta])* $field:ident: $type:ty,)+ }) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        $(#[$about])*
        pub struct $name {
            $($(#[$meta])* #[serde(skip_serializing_if = "Option::is_none")] pub $field: Option<$type>,)+
        }

        impl $name {
            /// This table, with the fields that `later` has in place of its own.
            #[must_use]
            pub fn overridden_by(self, later: &$name) -> $name {
                $name { $($field: later.$field.or(self.$field),)+ }
            }
        }
    };
}

pub(super) use overridable;
