import { defineConfig } from 'vite';

// Names without hashes, so that publishing again replaces each file.
export default defineConfig({
  base: './',
  build: {
    outDir: '../../build/share/voxway/visitor',
    emptyOutDir: true,
    reportCompressedSize: false,
    assetsInlineLimit: 0,
    license: { fileName: 'licences.txt' },
    rollupOptions: { output: { entryFileNames: 'page.js', assetFileNames: '[name][extname]' } },
  },
});
