// The bundle holds it in base64.
declare module "*.wasm" {
  const base64: string;
  export default base64;
}
