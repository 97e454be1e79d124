/* A release build aborts on a panic, so it never reads these tables. */
SECTIONS { /DISCARD/ : { *(.eh_frame) } } INSERT AFTER .text;
