/** follow.wasm in Base64. js/build.sh writes the module. */
export declare const followBytes: string;
