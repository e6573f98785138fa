/** The numbers are those of Linux's `statfs`. */
export const tmpfs = 0x01021994;

/** ext4, XFS, Btrfs, tmpfs, overlayfs, ZFS, F2FS and bcachefs, on which every change passes through this kernel. */
export const localTypes = [0xef53, 0x58465342, 0x9123683e, tmpfs, 0x794c7630, 0x2fc12fc1, 0xf2f52010, 0xca451a4e];
