import { defineConfig } from 'vite';
import { serverRoom } from '../scenes/server-room.js';

export default defineConfig({
  base: './',
  worker: { format: 'es' },
  build: {
    outDir: '../../build/share/voxway/viewer',
    emptyOutDir: true,
    chunkSizeWarningLimit: 1200,
    reportCompressedSize: false,
  },
  plugins: [
    {
      name: 'scenes',
      generateBundle() {
        this.emitFile({ type: 'asset', fileName: 'server-room.json', source: serverRoom() });
        // `voxway view MODEL` answers this path itself, with the name of its model.
        this.emitFile({ type: 'asset', fileName: 'model.json', source: '{}\n' });
      },
    },
  ],
});
