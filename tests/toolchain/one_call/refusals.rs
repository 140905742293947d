//! Modules that would crash an execution engine give errors.

use inkwell::context::Context;
use kernel_names::llvm::{Error, ErrorKind, Jit};

use crate::support::{assert_computes, compile, loop_over};

fn refusal(text: &str) -> Error {
    compile(&Jit::host().unwrap(), text).unwrap_err()
}

#[test]
fn a_missing_symbol_is_named_however_the_module_uses_it() {
    let modules = [
        &*loop_over("absent", ""),
        "declare void @absent()
         define ptr @f() { ret ptr @absent }",
        "declare void @absent()
         @table = global [1 x ptr] [ptr @absent]",
        "@absent = external global i64
         define i64 @f() {
           %x = load i64, ptr @absent
           ret i64 %x
         }",
    ];
    for text in modules {
        let error = refusal(text);
        assert_eq!(error.kind(), ErrorKind::MissingSymbol, "{error}");
        let message = error.to_string();
        assert!(
            message.contains("`absent`") && message.contains("add_address"),
            "{message}"
        );
    }
}

#[test]
fn all_missing_symbols_are_named_in_one_error() {
    let text = "declare void @one()
                declare void @two()
                declare void @unused()
                @table = global [2 x ptr] [ptr @two, ptr @one]";
    let error = refusal(text).to_string();
    assert!(error.contains("needs `one`, `two`, which"), "{error}");
}

#[test]
fn a_jit_still_compiles_after_an_error() {
    let jit = Jit::host().unwrap();
    assert!(compile(&jit, &loop_over("absent", "")).is_err());
    assert_computes(&compile(&jit, &loop_over("exp", "")).unwrap(), f64::exp);
}

#[test]
fn a_block_with_no_terminator_is_an_error() {
    let context = Context::create();
    let module = context.create_module("unfinished");
    let function = module.add_function("f", context.void_type().fn_type(&[], false), None);
    context.append_basic_block(function, "entry");
    let error = Jit::host().unwrap().compile(module).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Llvm);
    assert!(error.to_string().contains("terminator"), "{error}");
}

#[test]
fn a_module_for_another_architecture_is_an_error() {
    let error = refusal("target triple = \"aarch64-unknown-linux-gnu\"");
    assert_eq!(error.kind(), ErrorKind::Target, "{error}");
}

#[test]
fn a_global_constructor_is_refused_and_not_skipped() {
    let error = refusal(
        "@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 0, ptr @start, ptr null }]
         declare i32 @rand()
         define internal void @start() {
           call i32 @rand()
           ret void
         }",
    );
    assert!(error.to_string().contains("llvm.global_ctors"), "{error}");
}

#[test]
fn a_thread_local_variable_is_refused() {
    let error = refusal(
        "@count = thread_local global i64 0
         define i64 @f() {
           %count = load i64, ptr @count
           ret i64 %count
         }",
    );
    assert!(
        error.to_string().contains("`count` is thread-local"),
        "{error}"
    );
}
