//! `y[i] = f(x[i]) / 2` for doubles, in Cranelift's IR.

use std::error::Error;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, AbiParam, InstBuilder, MemFlagsData, Value, types};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};
use kernel_names::simd::{BlockEntry, VectorEntry};
use kernel_names::vfabi::{Type, ValueType};

/// The values in a block: enough to pay for the call, and few enough to stay in the cache.
const BLOCK: i64 = 256;

/// A way to call `f`.
pub(crate) enum Callee {
    #[allow(dead_code, reason = "only the benchmark has a scalar loop")]
    Scalar(*const ()),
    Variant(VectorEntry),
    Block(BlockEntry),
}

/// The compiled loop, whose memory is never freed.
pub(crate) struct Kernel(unsafe extern "C" fn(*const f64, *mut f64, usize));

impl Kernel {
    pub(crate) fn compile(callee: &Callee) -> Result<Self, Box<dyn Error>> {
        let flags = [("opt_level", "speed")];
        let mut module = JITModule::new(JITBuilder::with_flags(&flags, default_libcall_names())?);
        let mut context = module.make_context();
        context.func.signature.params = vec![AbiParam::new(types::I64); 3];
        let id = module.declare_anonymous_function(&context.func.signature)?;

        let mut scratch = FunctionBuilderContext::new();
        let mut code = FunctionBuilder::new(&mut context.func, &mut scratch);
        let entry = code.create_block();
        code.append_block_params_for_function_params(entry);
        code.switch_to_block(entry);
        let [x, y, length] = code.block_params(entry).try_into()?;
        match callee {
            Callee::Scalar(address) => by_scalar(&mut code, *address, x, y, length),
            Callee::Variant(variant) => by_variant(&mut code, variant, x, y, length),
            Callee::Block(block) => by_block(&mut code, block, x, y, length),
        }
        code.ins().return_(&[]);
        code.seal_all_blocks();
        code.finalize(module.target_config());

        module.define_function(id, &mut context)?;
        module.finalize_definitions()?;
        let address = module.get_finalized_function(id);
        // SAFETY: it has been given this signature, in C's convention.
        Ok(Self(unsafe {
            std::mem::transmute::<*const u8, unsafe extern "C" fn(_, _, _)>(address)
        }))
    }

    pub(crate) fn run(&self, x: &[f64], y: &mut [f64]) {
        assert_eq!(x.len(), y.len());
        // SAFETY: it touches this many elements of each.
        unsafe { self.0(x.as_ptr(), y.as_mut_ptr(), x.len()) }
    }
}

type Code<'a> = FunctionBuilder<'a>;

fn by_scalar(code: &mut Code<'_>, address: *const (), x: Value, y: Value, length: Value) {
    let zero = code.ins().iconst(types::I64, 0);
    repeat(code, zero, length, 1, |code, i| {
        let argument = load(code, types::F64, x, i);
        let result = call(code, address, &[(types::F64, argument)], Some(types::F64));
        store_half(code, result[0], y, i);
    });
}

/// A last, lone element fills both lanes, so that it gets the result that it would get anywhere.
fn by_variant(code: &mut Code<'_>, variant: &VectorEntry, x: Value, y: Value, length: Value) {
    let (param, result) = (
        vector_type(variant.params()[0].1),
        vector_type(variant.result()),
    );
    let lanes = i64::from(variant.lanes());
    let zero = code.ins().iconst(types::I64, 0);
    let whole = code.ins().band_imm_s(length, -lanes);
    repeat(code, zero, whole, lanes, |code, i| {
        let argument = load(code, param, x, i);
        let results = call(code, variant.address(), &[(param, argument)], Some(result));
        store_half(code, results[0], y, i);
    });
    repeat(code, whole, length, 1, |code, i| {
        let argument = load(code, types::F64, x, i);
        let argument = code.ins().splat(param, argument);
        let results = call(code, variant.address(), &[(param, argument)], Some(result));
        let first = code.ins().extractlane(results[0], 0);
        store_half(code, first, y, i);
    });
}

/// The entry fills a block of `y`, and a loop of Cranelift's own then finishes it.
fn by_block(code: &mut Code<'_>, block: &BlockEntry, x: Value, y: Value, length: Value) {
    let zero = code.ins().iconst(types::I64, 0);
    repeat(code, zero, length, BLOCK, |code, start| {
        let end = code.ins().iadd_imm_s(start, BLOCK);
        let end = code.ins().umin(end, length);
        let arguments = [
            code.ins().iconst(types::I64, block.context() as i64),
            element(code, x, start),
            element(code, y, start),
            code.ins().isub(end, start),
        ];
        let params = block.signature().params().iter().copied().map(scalar_type);
        let arguments: Vec<_> = params.zip(arguments).collect();
        call(code, block.address(), &arguments, None);

        let pairs_end = code.ins().band_imm_s(end, -2);
        for (start, end, values) in [
            (start, pairs_end, types::F64X2),
            (pairs_end, end, types::F64),
        ] {
            repeat(code, start, end, values.lane_count().into(), |code, i| {
                let result = load(code, values, y, i);
                store_half(code, result, y, i);
            });
        }
    });
}

fn scalar_type(scalar: Type) -> ir::Type {
    match scalar {
        Type::F32 => types::F32,
        Type::F64 => types::F64,
        integer => ir::Type::int_with_byte_size(integer.size() as u16).unwrap(),
    }
}

fn vector_type(value: ValueType) -> ir::Type {
    let lanes = value.lanes().unwrap_or(1);
    scalar_type(value.element()).by(lanes).unwrap()
}

/// Calls by address, since two libraries may have the same symbol.
fn call(
    code: &mut Code<'_>,
    address: *const (),
    arguments: &[(ir::Type, Value)],
    result: Option<ir::Type>,
) -> Vec<Value> {
    let mut signature = ir::Signature::new(code.func.signature.call_conv);
    let (params, values): (Vec<_>, Vec<_>) = arguments.iter().copied().unzip();
    signature
        .params
        .extend(params.into_iter().map(AbiParam::new));
    signature.returns.extend(result.map(AbiParam::new));
    let signature = code.import_signature(signature);
    let address = code.ins().iconst(types::I64, address as i64);
    let call = code.ins().call_indirect(signature, address, &values);
    code.inst_results(call).to_vec()
}

/// `for (i = start; i < end; i += step) body(i)`
fn repeat(
    code: &mut Code<'_>,
    start: Value,
    end: Value,
    step: i64,
    body: impl FnOnce(&mut Code<'_>, Value),
) {
    let [test, inside, after] = [(); 3].map(|()| code.create_block());
    let i = code.append_block_param(test, types::I64);
    code.ins().jump(test, &[start.into()]);
    code.switch_to_block(test);
    let more = code.ins().icmp(IntCC::UnsignedLessThan, i, end);
    code.ins().brif(more, inside, &[], after, &[]);
    code.switch_to_block(inside);
    body(code, i);
    let next = code.ins().iadd_imm_s(i, step);
    code.ins().jump(test, &[next.into()]);
    code.switch_to_block(after);
}

fn element(code: &mut Code<'_>, array: Value, i: Value) -> Value {
    let offset = code.ins().imul_imm_s(i, 8);
    code.ins().iadd(array, offset)
}

fn load(code: &mut Code<'_>, values: ir::Type, array: Value, i: Value) -> Value {
    let at = element(code, array, i);
    code.ins().load(values, MemFlagsData::new(), at, 0)
}

fn store_half(code: &mut Code<'_>, value: Value, array: Value, i: Value) {
    let values = code.func.dfg.value_type(value);
    let mut half = code.ins().f64const(0.5);
    if values.is_vector() {
        half = code.ins().splat(values, half);
    }
    let (product, at) = (code.ins().fmul(value, half), element(code, array, i));
    code.ins().store(MemFlagsData::new(), product, at, 0);
}
