//! One function with the variants that one source has of it.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::scalar::Scalar;
use super::{Target, VectorFunction};
use crate::vfabi::Param;

#[derive(Clone, Debug)]
pub(crate) struct Family {
    pub(crate) scalar: Scalar,
    /// Best first.
    pub(crate) variants: Vec<VectorFunction>,
}

impl Family {
    /// Adds `variant` to its family among `families`, in place of any variant with the same name.
    pub(super) fn insert(families: &mut BTreeMap<String, Self>, variant: VectorFunction) {
        let family = families.entry(variant.scalar.name.clone());
        let family = family.or_insert_with(|| Self {
            scalar: variant.scalar.clone(),
            variants: Vec::new(),
        });
        let variants = &mut family.variants;
        variants.retain(|other| other.name != variant.name);
        let at = variants.partition_point(|other| other.preference < variant.preference);
        variants.insert(at, variant);
    }

    /// The variants that a function with this target can call, best first.
    pub(crate) fn runnable(&self, target: &Target) -> impl Iterator<Item = &VectorFunction> {
        self.variants.iter().filter(|it| it.runs_on(target))
    }

    /// The best variant that can serve every call, whatever its arguments and its width.
    pub(super) fn only_variant(&self, target: &Target) -> Option<&VectorFunction> {
        self.runnable(target).find(|variant| {
            variant.can_copy_lanes() && variant.params.iter().all(|&param| param == Param::VECTOR)
        })
    }
}
