image: map.pgm
resolution: 0.5
origin: [10, 20, 1.5707963267948966]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
mode: trinary
