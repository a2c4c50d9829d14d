schema: 1
name: OpenCV
signs: '(?i)opencv|\bcv2\.(?:cuda|dnn|error)'
called: opencv
traces: 'OpenCV ?(?:\([\w.-]+\)|Error)|cv2\.error|cv::Exception|CUDA_ARCH_BIN|opencv[\w.-]*[/\\]+modules'

symptoms:
  - code: unsupported_feature
    cause: log
    needs: ${1}
    patterns: ['DNN module requires CC (\d\.\d)']
    message: this OpenCV's CUDA back end for DNN needs compute capability ${1}
    fixes:
      - kind: setting
        message: leave that back end out, or take OpenCV 4.3 or newer, whose DNN runs from sm_30 on
        command: -DOPENCV_DNN_CUDA=OFF
  - code: cpu_only_build
    cause: build
    patterns: ['(?i)\(-216:No CUDA support\)|DNN module was not built with CUDA backend']
    message: this OpenCV is built without CUDA, as all of its wheels on PyPI are

remedies:
  unsupported_dtype:
    - {kind: setting, message: compute in float32, command: net.setPreferableTarget(cv2.dnn.DNN_TARGET_CUDA)}
  compile:
    - kind: build
      when: {sm: ">=30"}
      message: configure OpenCV in a clean folder with ${toolkits} and these options, and build it
      command: -DWITH_CUDA=ON -DCUDA_ARCH_BIN="${ccs}" -DCUDA_ARCH_PTX=
