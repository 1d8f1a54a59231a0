---
cudnn_version: ""
cudnn_cuda: ""
cudnn_source: auto
cudnn_state: present
cudnn_plan: null
