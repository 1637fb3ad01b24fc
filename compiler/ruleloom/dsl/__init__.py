"""The rules language: `syntax` parses a spec, `analysis` checks it, and `codegen` writes its referee."""
