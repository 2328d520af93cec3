// Each module in Base64. js/build.sh writes them.
export declare const grid: string;
export declare const runtime: string;
export declare const voxway: string;
