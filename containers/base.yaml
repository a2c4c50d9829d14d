schema: 1

# The base image for --container: a shell and its usual tools from Debian 11, whose packages no
# longer change. oldgpu unpacks and imports it, so no image registry is needed. Toolchains are
# mounted from the cache.
finish: base.sh

pieces:
  - debian: main/libx/libxcrypt/libcrypt1_4.4.18-4_amd64.deb
    sha256: f617952df0c57b4ee039448e3941bccd3f97bfff71e9b0f87ca6dae15cb3f5ef
  - debian: main/g/glibc/libc6_2.31-13+deb11u11_amd64.deb
    sha256: 05f7264da867b37f4c5ce49266b558ea1e81e05a9464f623152fca70f3550282
  - debian: main/g/gcc-10/libgcc-s1_10.2.1-6_amd64.deb
    sha256: e478f2709d8474165bb664de42e16950c391f30eaa55bc9b3573281d83a29daf
  - debian: main/m/mawk/mawk_1.3.4.20200120-2_amd64.deb
    sha256: 0bc92b1b1851fbdf3343c527fefca7296a7b82ea36b8597924991140b541fc34
  - debian: main/n/ncurses/libtinfo6_6.2+20201114-2+deb11u2_amd64.deb
    sha256: 96ed58b8fd656521e08549c763cd18da6cff1b7801a3a22f29678701a95d7e7b
  - debian: main/d/debianutils/debianutils_4.11.2_amd64.deb
    sha256: 83d21669c5957e3eaee20096a7d8c596bd07f57f1e95dc74f192b3fb7bb2e6a9
  - debian: main/b/bash/bash_5.1-2+deb11u1_amd64.deb
    sha256: f702ef058e762d7208a9c83f6f6bbf02645533bfd615c54e8cdcce842cd57377
  - debian: main/a/acl/libacl1_2.2.53-10_amd64.deb
    sha256: aa18d721be8aea50fbdb32cd9a319cb18a3f111ea6ad17399aa4ba9324c8e26a
  - debian: main/a/attr/libattr1_2.4.48-6_amd64.deb
    sha256: af3c3562eb2802481a2b9558df1b389f3c6d9b1bf3b4219e000e05131372ebaf
  - debian: main/g/gmp/libgmp10_6.2.1+dfsg-1+deb11u1_amd64.deb
    sha256: fc117ccb084a98d25021f7e01e4dfedd414fa2118fdd1e27d2d801d7248aebbc
  - debian: main/p/pcre2/libpcre2-8-0_10.36-2+deb11u1_amd64.deb
    sha256: ee192c8d22624eb9d0a2ae95056bad7fb371e5abc17e23e16b1de3ddb17a1064
  - debian: main/libs/libselinux/libselinux1_3.1-3_amd64.deb
    sha256: 339f5ede10500c16dd7192d73169c31c4b27ab12130347275f23044ec8c7d897
  - debian: main/c/coreutils/coreutils_8.32-4+b1_amd64.deb
    sha256: 3558a412ab51eee4b60641327cb145bb91415f127769823b68f9335585b308d4
  - debian: main/b/bzip2/libbz2-1.0_1.0.8-4_amd64.deb
    sha256: 16e27c3ebd97981e70db3733f899963362748f178a62644df69d1f247e741379
  - debian: main/x/xz-utils/liblzma5_5.2.5-2.1~deb11u1_amd64.deb
    sha256: 1c79a02415ca5ee7234ac60502fb33ee94fa70b02d1c329a6a14178f8329c435
  - debian: main/z/zlib/zlib1g_1.2.11.dfsg-2+deb11u2_amd64.deb
    sha256: 03d2ab2174af76df6f517b854b77460fbdafc3dac0dca979317da67538159a3e
  - debian: main/t/tar/tar_1.34+dfsg-1+deb11u1_amd64.deb
    sha256: 41c9c31f67a76b3532036f09ceac1f40a9224f1680395d120a8b24eae60dd54a
  - debian: main/d/dash/dash_0.5.11+git20200708+dd9ef66-5_amd64.deb
    sha256: 0a4cc532fbf2c78cb4090a659fb73560981e626849532e6186f3a3ac6a45b3bc
  - debian: main/d/diffutils/diffutils_3.7-5_amd64.deb
    sha256: 3928c253d4086e2ea0621c5b384d6f9cff4a58fd2c2f27467badccba2cd9875a
  - debian: main/f/findutils/findutils_4.8.0-1_amd64.deb
    sha256: 1c706f32ca93e04c2e38b6292491f645eda1e0d06a155c5678e22ca96d7b0da6
  - debian: main/p/pcre3/libpcre3_8.39-13_amd64.deb
    sha256: 48efcf2348967c211cd9408539edf7ec3fa9d800b33041f6511ccaecc1ffa9d0
  - debian: main/g/grep/grep_3.6-1+deb11u1_amd64.deb
    sha256: 47d46c9cde2354724fb2d1e8fa1fa5204fdd751e87eadada7ff351b6355ace52
  - debian: main/g/gzip/gzip_1.10-4+deb11u1_amd64.deb
    sha256: 34c4c773e2a7600ea3ed0bec0b6931ae5b7de5741bf260cacc55b1a2b92e008d
  - debian: main/s/sed/sed_4.7-1_amd64.deb
    sha256: 37917c63d062cd924ba5084820353b256377d88371fbb89537ff06f7a0b5a6c7
  - debian: main/g/glibc/libc-bin_2.31-13+deb11u11_amd64.deb
    sha256: f6335f60b75d564649ad2bb8f5f46900c3f3908ce6b7aff9f226620e96e0eba6
  - debian: main/g/gcc-10/libstdc++6_10.2.1-6_amd64.deb
    sha256: 5c155c58935870bf3b4bfe769116841c0d286a74f59eccfd5645693ac23f06b1
  - debian: main/u/util-linux/util-linux_2.36.1-8+deb11u2_amd64.deb
    sha256: bacfee8e7266143b633eb281a726a861686e6bdf6b76104803d6dfbbf21107f8
    take: {usr/bin/unshare: usr/bin/unshare}
