//! The words in which a kernel says what it needs.
//!
//! The module has every constant of libnd4j's `ConstMessages.h` under the same name, and more for
//! strides, dimensions, contiguity, overlap, broadcasts and an output's length. `require!` builds its
//! messages from them.
//!
//! ```
//! use kernel_names::messages;
//!
//! assert_eq!(messages::RANK_MSG_INPUT, "the Rank of the Input NDArray");
//! assert_eq!(messages::RANK_MSG_INPUT0, "the Rank of the Input NDArray#0");
//! assert_eq!(messages::EXPECTED_LE_MSG, "expected to be at most");
//! ```

/// Declares constants whose documentation shows their text.
macro_rules! texts {
    ($($(#[$doc:meta])* $name:ident = $text:expr;)*) => {$(
        $(#[$doc])*
        #[doc = concat!("`\"", $text, "\"`")]
        pub const $name: &str = $text;
    )*};
}

/// Declares the labels of each property: the stem, the label of a sole operand, and the labels of
/// operands 0, 1 and so on.
macro_rules! labels {
    (@indexed $text:expr, [] $unused:tt) => {};
    (@indexed $text:expr, [$name:ident $($names:ident)*] [$index:literal $($indices:literal)*]) => {
        texts! { $name = concat!($text, "#", $index); }
        labels!(@indexed $text, [$($names)*] [$($indices)*]);
    };
    (@of $text:expr, $stem:ident $sole:ident $($indexed:ident)*) => {
        texts! {
            /// The stem, to which `#` and an operand's index or name are added:
            $stem = $text;
            $sole = $text;
        }
        labels!(@indexed $text, [$($indexed)*] [0 1 2 3]);
    };
    ($($property:literal { $($role:literal: $($name:ident)+;)+ })*) => {$($(
        labels!(@of concat!("the ", $property, " of the ", $role, " NDArray"), $($name)+);
    )+)*};
}

labels! {
    "Emptiness" {
        "Input": IS_EMPTY_MSG_INPUT_ IS_EMPTY_MSG_INPUT
            IS_EMPTY_MSG_INPUT0 IS_EMPTY_MSG_INPUT1 IS_EMPTY_MSG_INPUT2 IS_EMPTY_MSG_INPUT3;
        "Output": IS_EMPTY_MSG_OUTPUT_ IS_EMPTY_MSG_OUTPUT
            IS_EMPTY_MSG_OUTPUT0 IS_EMPTY_MSG_OUTPUT1 IS_EMPTY_MSG_OUTPUT2;
    }
    "Rank" {
        "Input": RANK_MSG_INPUT_ RANK_MSG_INPUT
            RANK_MSG_INPUT0 RANK_MSG_INPUT1 RANK_MSG_INPUT2 RANK_MSG_INPUT3;
        "Output": RANK_MSG_OUTPUT_ RANK_MSG_OUTPUT
            RANK_MSG_OUTPUT0 RANK_MSG_OUTPUT1 RANK_MSG_OUTPUT2;
    }
    "Length" {
        "Input": LENGTH_MSG_INPUT_ LENGTH_MSG_INPUT
            LENGTH_MSG_INPUT0 LENGTH_MSG_INPUT1 LENGTH_MSG_INPUT2 LENGTH_MSG_INPUT3;
        "Output": LENGTH_MSG_OUTPUT_ LENGTH_MSG_OUTPUT
            LENGTH_MSG_OUTPUT0 LENGTH_MSG_OUTPUT1 LENGTH_MSG_OUTPUT2;
    }
    "Shape" {
        "Input": SHAPE_MSG_INPUT_ SHAPE_MSG_INPUT
            SHAPE_MSG_INPUT0 SHAPE_MSG_INPUT1 SHAPE_MSG_INPUT2 SHAPE_MSG_INPUT3;
        "Output": SHAPE_MSG_OUTPUT_ SHAPE_MSG_OUTPUT
            SHAPE_MSG_OUTPUT0 SHAPE_MSG_OUTPUT1 SHAPE_MSG_OUTPUT2;
    }
    "Dimension" {
        "Input": DIM_MSG_INPUT_ DIM_MSG_INPUT;
        "Output": DIM_MSG_OUTPUT_ DIM_MSG_OUTPUT;
    }
    "Strides" {
        "Input": STRIDES_MSG_INPUT_ STRIDES_MSG_INPUT
            STRIDES_MSG_INPUT0 STRIDES_MSG_INPUT1 STRIDES_MSG_INPUT2 STRIDES_MSG_INPUT3;
        "Output": STRIDES_MSG_OUTPUT_ STRIDES_MSG_OUTPUT
            STRIDES_MSG_OUTPUT0 STRIDES_MSG_OUTPUT1 STRIDES_MSG_OUTPUT2;
    }
    "Stride" {
        "Input": STRIDE_MSG_INPUT_ STRIDE_MSG_INPUT;
        "Output": STRIDE_MSG_OUTPUT_ STRIDE_MSG_OUTPUT;
    }
    "Type" {
        "Input": TYPE_MSG_INPUT_ TYPE_MSG_INPUT
            TYPE_MSG_INPUT0 TYPE_MSG_INPUT1 TYPE_MSG_INPUT2 TYPE_MSG_INPUT3;
        "Output": TYPE_MSG_OUTPUT_ TYPE_MSG_OUTPUT
            TYPE_MSG_OUTPUT0 TYPE_MSG_OUTPUT1 TYPE_MSG_OUTPUT2;
    }
    "EWS" {
        "Input": EWS_MSG_INPUT_ EWS_MSG_INPUT
            EWS_MSG_INPUT0 EWS_MSG_INPUT1 EWS_MSG_INPUT2 EWS_MSG_INPUT3;
        "Output": EWS_MSG_OUTPUT_ EWS_MSG_OUTPUT
            EWS_MSG_OUTPUT0 EWS_MSG_OUTPUT1 EWS_MSG_OUTPUT2;
    }
    "Ordering" {
        "Input": ORDERING_MSG_INPUT_ ORDERING_MSG_INPUT
            ORDERING_MSG_INPUT0 ORDERING_MSG_INPUT1 ORDERING_MSG_INPUT2 ORDERING_MSG_INPUT3;
        "Output": ORDERING_MSG_OUTPUT_ ORDERING_MSG_OUTPUT
            ORDERING_MSG_OUTPUT0 ORDERING_MSG_OUTPUT1 ORDERING_MSG_OUTPUT2;
    }
    "Contiguity" {
        "Input": CONTIGUITY_MSG_INPUT_ CONTIGUITY_MSG_INPUT;
        "Output": CONTIGUITY_MSG_OUTPUT_ CONTIGUITY_MSG_OUTPUT;
    }
    "Non-Overlap" {
        "Input": NON_OVERLAP_MSG_INPUT_ NON_OVERLAP_MSG_INPUT;
        "Output": NON_OVERLAP_MSG_OUTPUT_ NON_OVERLAP_MSG_OUTPUT;
    }
    "Broadcast" {
        "Input": BROADCAST_MSG_INPUT_ BROADCAST_MSG_INPUT;
        "Output": BROADCAST_MSG_OUTPUT_ BROADCAST_MSG_OUTPUT;
    }
}

texts! {
    /// A condition that must hold:
    EXPECTED_TRUE = "expected to be true";
    /// A condition that must not hold:
    EXPECTED_FALSE = "expected to be false";
    /// `==`:
    EXPECTED_EQ_MSG = "expected to be equal to";
    /// `!=`:
    EXPECTED_NE_MSG = "expected to be different from";
    /// `<`:
    EXPECTED_LT_MSG = "expected to be less than";
    /// `<=`:
    EXPECTED_LE_MSG = "expected to be at most";
    /// `>`:
    EXPECTED_GT_MSG = "expected to be greater than";
    /// `>=`:
    EXPECTED_GE_MSG = "expected to be at least";
    /// Membership of a list or a range:
    EXPECTED_IN = "expected to be one of";
    /// Absence from a list or a range:
    EXPECTED_NOT_IN = "expected to be none of";
    /// A property that a condition uses and the operand lacks:
    EXPECTED_TO_EXIST = "expected to exist";
    /// A value that a kernel cannot handle:
    EXPECTED_NOT_SUPPORTED = "is not supported";

    /// Goes between the label of a dimension or a stride and its axis:
    AXIS_MSG = "along axis";
    /// Goes between the label of contiguity and its axes:
    AXIS_ORDER_MSG = "in the axis order";
    /// The value of a property that does not exist:
    MISSING_MSG = "none";
    /// Goes between the failed sides of `||`:
    ALTERNATIVE_MSG = "or";
    /// No label:
    NO_MSG = "";

    /// Labels whether a recurrent layer is given sequence lengths:
    HAVE_SEQLENARR = "the presence of a sequence-length array";
    /// Labels whether an LSTM has peephole weights:
    HAVE_PEEPHOLE = "the presence of peephole connections";
    /// Labels the bound on an LSTM's cell state:
    MSG_CELL_CLIPPING = "the cell clipping value";
    /// Labels a check of several element types at once:
    TYPECHECK_MSG = "the combination of operand types";

    /// An operation's arguments are invalid:
    OP_VALIDATION_FAIL_MSG = "operation failed validation";
    /// Follows the name of a kernel that accepts its operands:
    REQUIREMENTS_MEETS_MSG = "meets its requirements";
    /// Follows the name of a kernel that refuses its operands:
    REQUIREMENTS_FAILS_MSG = "fails its requirements";
    /// A kernel needs oneDNN:
    IS_USE_ONEDNN_MSG = "oneDNN must be enabled";
    /// A kernel cannot run on the oneDNN stream:
    ONEDNN_STREAM_NOT_SUPPORTED = "the oneDNN stream is not supported";

    /// Starts the unique name of a strict transform:
    UNIQUE_TRANSFORM_STRICT_PREFIX = "__transform__strict__";
    /// Starts the unique name of a scalar operation:
    UNIQUE_SCALAROP_PREFIX = "__scalarop__";
}
