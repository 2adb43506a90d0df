(eval-when (:compile-toplevel :load-toplevel :execute)
  (require :asdf))
;; The first load compiles ContextL, whose messages and warnings are not this program's.
(eval-when (:compile-toplevel :load-toplevel :execute)
  (let ((*standard-output* (make-broadcast-stream))
        (*error-output* (make-broadcast-stream)))
    (handler-bind ((warning #'muffle-warning))
      (asdf:load-system :contextl))))

(defpackage :layers (:use :common-lisp :contextl))
(in-package :layers)

(deflayer address)
(deflayer employment)

(defclass person ()
  ((name :initarg :name :reader name :type string)
   (town :initarg :town :reader town :type string)
   (employer :initarg :employer :reader employer :type (or null person))))
(defclass doctor (person) ())

(define-layered-function show (person))
(define-layered-method show ((this person)) (name this))
(define-layered-method show :in-layer address ((this person))
  (format nil "~a of ~a" (call-next-method) (town this)))
(define-layered-method show :in-layer employment ((this person))
  (format nil "~a at ~a" (call-next-method) (with-inactive-layers (employment) (show (employer this)))))
(define-layered-method show ((this doctor)) (format nil "Dr ~a" (call-next-method)))

(let* ((bob (make-instance 'person :name "Bob" :town "Leeds" :employer nil))
       (ada (make-instance 'doctor :name "Ada" :town "York" :employer bob)))
  (write-line (show ada))
  (write-line (with-active-layers (address) (show ada)))
  (write-line (with-active-layers (address) (with-active-layers (employment) (show ada))))
  (write-line (with-active-layers (employment) (with-active-layers (address) (show ada))))

  (write-line (with-active-layers (address) (with-inactive-layers (address) (show ada))))

  (ignore-errors (with-active-layers (address) (error "lost")))
  (write-line (show ada))
  (write-line (funcall (with-active-layers (address) (lambda () (show ada))))))
